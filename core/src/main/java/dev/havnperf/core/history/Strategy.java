package dev.havnperf.core.history;

import com.fasterxml.jackson.annotation.JsonValue;

/** How an incremental build applies its new rows. */
public enum Strategy {
  APPEND("append"),
  DELETE_INSERT("delete+insert"),
  MERGE("merge"),
  MICROBATCH("microbatch");

  private final String label;

  Strategy(String label) {
    this.label = label;
  }

  /** The spelling in tables and JSON. */
  @JsonValue
  public String label() {
    return label;
  }
}
