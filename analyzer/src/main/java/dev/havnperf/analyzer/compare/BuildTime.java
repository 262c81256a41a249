package dev.havnperf.analyzer.compare;

import dev.havnperf.analyzer.store.History;
import java.util.Optional;

/**
 * How long one side takes to build, over its successful builds.
 *
 * @param side {@code a} or {@code b}
 */
public record BuildTime(String side, String model, long builds, long lastMs, double medianMs) {

  /** Empty where the model has no successful build. */
  public static Optional<BuildTime> of(String side, String model, History history) {
    return history
        .query(
            """
            SELECT count(*), arg_max(duration_ms, finished_us), median(duration_ms)
            FROM builds WHERE model_path = ? AND status = 'success' HAVING count(*) > 0
            """,
            row -> new BuildTime(side, model, row.getLong(1), row.getLong(2), row.getDouble(3)),
            model)
        .stream()
        .findAny();
  }
}
