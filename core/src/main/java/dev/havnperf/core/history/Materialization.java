package dev.havnperf.core.history;

import com.fasterxml.jackson.annotation.JsonValue;

/** What a build leaves behind. */
public enum Materialization {
  TABLE("table"),
  VIEW("view"),
  INCREMENTAL("incremental"),
  SNAPSHOT("snapshot"),
  EXTERNAL("external");

  private final String label;

  Materialization(String label) {
    this.label = label;
  }

  /** The spelling in tables and JSON. */
  @JsonValue
  public String label() {
    return label;
  }
}
