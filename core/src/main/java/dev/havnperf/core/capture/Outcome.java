package dev.havnperf.core.capture;

import dev.havnperf.core.capture.assembly.Measurement;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a statement went.
 *
 * @param rows those that it wrote or deleted
 * @param error as DuckDB gave it, secrets included
 * @param boundTimes the dates and times among its parameters
 * @param mayQuery a query of ours would now see just what it left, and disturb nothing
 */
record Outcome(
    Measurement measurement,
    @Nullable Long rows,
    @Nullable String error,
    List<String> boundTimes,
    boolean mayQuery) {

  /** For a statement of which no more is known than its time. */
  static Outcome timed(Measurement measurement, @Nullable String error) {
    return new Outcome(measurement, null, error, List.of(), false);
  }
}
