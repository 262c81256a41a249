package dev.havnperf.core.settings;

/** A setting cannot be used. The message is one line that names its source, key and cause. */
public final class SettingsException extends RuntimeException {
  SettingsException(String message) {
    super(message);
  }
}
