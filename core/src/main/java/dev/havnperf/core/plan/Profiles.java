package dev.havnperf.core.plan;

import static java.util.Comparator.comparingDouble;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Turns the JSON of DuckDB's profiler into a {@link Profile}, in time linear in its length. */
public final class Profiles {
  static final int MAX_READABLE_DEPTH = 1000;
  private static final int TOP_OPERATORS = 5;

  private Profiles() {}

  /** As the other {@code parse}, with tables named {@code schema.name}. */
  public static Optional<Profile> parse(
      String json, String duckdbVersion, UnaryOperator<String> scrubber) {
    return parse(json, duckdbVersion, scrubber, TableNamer.WITHOUT_CATALOG);
  }

  /**
   * Reads a profile. It is empty where DuckDB has no plan, which is normal for a failed or skipped
   * statement, for {@code AS VALUES}, and with profiling off.
   *
   * @param scrubber takes secrets out of a piece of SQL; every text of the user's that is kept has
   *     passed through it whole, file names as string literals
   * @throws IllegalArgumentException for text that is not JSON, or a plan that is too deep
   */
  public static Optional<Profile> parse(
      String json, String duckdbVersion, UnaryOperator<String> scrubber, TableNamer namer) {
    ProfileReader read;
    try {
      read = ProfileReader.read(json);
    } catch (IOException e) {
      // Without the cause, whose message may quote a secret.
      throw new IllegalArgumentException(
          "the profile is not JSON, or is more than " + MAX_READABLE_DEPTH + " operators deep");
    }
    if (read.roots.isEmpty()) {
      return Optional.empty();
    }
    Engine engine = Engine.of(duckdbVersion);
    Details details = new Details(scrubber);
    RawOperator root = new Vocabulary(namer).normalise(read.roots.get(0));
    ScanCounts scanned = new ScanCounts(root, engine, details);
    List<RawOperator> all = root.flattenInto(new ArrayList<>());
    return Optional.of(
        new Profile(
            PlanTrimmer.trim(all, details),
            topOperators(all),
            PlanShape.of(root),
            List.copyOf(scanned.scans),
            scanned.scans.isEmpty() ? Long.valueOf(0) : scanned.total,
            scanned.estimated,
            root.rows,
            read.peakBufferBytes,
            read.peakTempBytes,
            engine == Engine.V2,
            read.allocatedBytes,
            read.bytesRead,
            read.bytesWritten,
            read.cpuTimeMs,
            read.planningMs));
  }

  private static List<TopOperator> topOperators(List<RawOperator> all) {
    List<RawOperator> timed = new ArrayList<>(all.size());
    double totalMs = 0;
    for (RawOperator operator : all) {
      if (operator.timeMs != null) {
        timed.add(operator);
        totalMs += operator.timeMs;
      }
    }
    timed.sort(comparingDouble(operator -> -operator.timeOrZero()));
    List<TopOperator> top = new ArrayList<>(TOP_OPERATORS);
    for (RawOperator operator : timed.subList(0, Math.min(TOP_OPERATORS, timed.size()))) {
      double timeMs = operator.timeOrZero();
      double pct = totalMs == 0 ? 0 : Math.rint(timeMs / totalMs * 1000) / 10;
      top.add(new TopOperator(operator.name, operator.table, timeMs, operator.rows, pct));
    }
    return List.copyOf(top);
  }

  /** To the microsecond, which keeps stored plans short. */
  static double rounded(double millis) {
    return Math.rint(millis * 1000) / 1000;
  }
}
