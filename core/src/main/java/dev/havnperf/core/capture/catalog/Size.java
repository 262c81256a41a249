package dev.havnperf.core.capture.catalog;

import org.jspecify.annotations.Nullable;

/** The number of rows in a table, counted or estimated. */
public record Size(long rows, boolean exact) {
  public static @Nullable Size exactly(@Nullable Long rows) {
    return rows == null ? null : new Size(rows, true);
  }

  public Size plus(long more) {
    return new Size(Math.max(0, rows + more), exact);
  }
}
