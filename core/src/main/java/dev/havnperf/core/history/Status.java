package dev.havnperf.core.history;

import com.fasterxml.jackson.annotation.JsonValue;

/** How a build ended. Failed, cancelled and rolled-back builds are all errors. */
public enum Status {
  SUCCESS("success"),
  ERROR("error");

  private final String label;

  Status(String label) {
    this.label = label;
  }

  /** The spelling in tables and JSON. */
  @JsonValue
  public String label() {
    return label;
  }
}
