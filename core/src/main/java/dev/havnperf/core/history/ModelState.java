package dev.havnperf.core.history;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What the recorder remembers of a model's earlier builds.
 *
 * @param rows its size after its last successful build
 * @param plans how many of its builds had their plan captured
 * @param wantsPlan its last build looked slow and had no plan to explain why
 * @param lastBuiltDay days since 1970
 * @param fullDurationsMs of its recent full refreshes, oldest first
 * @param incrementalDurationsMs of its other recent builds, oldest first
 */
public record ModelState(
    @Nullable Long rows,
    boolean rowsEstimated,
    int plans,
    boolean wantsPlan,
    long lastBuiltDay,
    List<Long> fullDurationsMs,
    List<Long> incrementalDurationsMs) {

  /** The state of a model that was never built. */
  public static final ModelState UNKNOWN =
      new ModelState(null, false, 0, false, 0, List.of(), List.of());

  /** The durations that a build is to be compared with. */
  List<Long> baselineFor(Build build) {
    return isIncremental(build) ? incrementalDurationsMs : fullDurationsMs;
  }

  ModelState after(Build build, boolean slow, int lookback) {
    List<Long> durations = new ArrayList<>(baselineFor(build));
    durations.add(build.durationMs());
    durations.subList(0, Math.max(0, durations.size() - lookback)).clear();
    return new ModelState(
        build.rowsOut(),
        build.details().rowsOutEstimated(),
        plans + (build.planCaptured() ? 1 : 0),
        slow && !build.planCaptured(),
        build.finishedAt().toLocalDate().toEpochDay(),
        isIncremental(build) ? fullDurationsMs : durations,
        isIncremental(build) ? durations : incrementalDurationsMs);
  }

  String encode() {
    return String.join(
        ";",
        rows == null ? "" : rows.toString(),
        Boolean.toString(rowsEstimated),
        Integer.toString(plans),
        Boolean.toString(wantsPlan),
        Long.toString(lastBuiltDay),
        encode(fullDurationsMs),
        encode(incrementalDurationsMs));
  }

  private static String encode(List<Long> durations) {
    return durations.stream().map(String::valueOf).collect(Collectors.joining(","));
  }

  /** A damaged text reads as {@link #UNKNOWN}: the state only saves work, and rebuilds itself. */
  static ModelState decode(String text) {
    String[] fields = text.split(";", -1);
    try {
      return new ModelState(
          fields[0].isEmpty() ? null : Long.valueOf(fields[0]),
          Boolean.parseBoolean(fields[1]),
          Integer.parseInt(fields[2]),
          Boolean.parseBoolean(fields[3]),
          Long.parseLong(fields[4]),
          decodeDurations(fields[5]),
          decodeDurations(fields[6]));
    } catch (NumberFormatException | IndexOutOfBoundsException e) {
      return UNKNOWN;
    }
  }

  private static List<Long> decodeDurations(String text) {
    return text.isEmpty() ? List.of() : Arrays.stream(text.split(",")).map(Long::valueOf).toList();
  }

  private static boolean isIncremental(Build build) {
    return Boolean.FALSE.equals(build.fullRefresh());
  }
}
