package dev.havnperf.core.settings;

/** Who reads the settings, which decides what is read and what a mistake costs. */
enum Reader {
  /** Skips {@code alerts} and {@code telemetry}, warns of a mistake and carries on. */
  RECORDER,
  /** Reads everything, and stops at a mistake. */
  ANALYZER
}
