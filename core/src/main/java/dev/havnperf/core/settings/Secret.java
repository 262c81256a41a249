package dev.havnperf.core.settings;

import com.fasterxml.jackson.annotation.JsonValue;

/** A token or webhook URL. Printing or serialising it shows only asterisks. */
public final class Secret {
  private final String text;

  public Secret(String text) {
    this.text = text;
  }

  /** The text itself, for the one place that has to send it. */
  public String reveal() {
    return text;
  }

  @JsonValue
  @Override
  public String toString() {
    return "***";
  }
}
