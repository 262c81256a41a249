package dev.havnperf.core.settings;

import java.util.List;

/** A value as it was written, before its setting gives it a type. */
sealed interface Raw {

  /** Empty for a key without a value. */
  record Text(String text) implements Raw {}

  record Items(List<Raw> items) implements Raw {}

  record Entries(List<Entry> entries) implements Raw {}

  record Entry(String key, Raw value) {}
}
