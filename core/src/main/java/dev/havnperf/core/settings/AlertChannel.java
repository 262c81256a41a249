package dev.havnperf.core.settings;

/** An item of {@code alerts.channels}. */
public enum AlertChannel {
  SLACK,
  WEBHOOK,
  LOG
}
