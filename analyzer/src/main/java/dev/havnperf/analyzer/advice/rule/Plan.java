package dev.havnperf.analyzer.advice.rule;

import dev.havnperf.core.history.Build;
import dev.havnperf.core.history.Operation;
import dev.havnperf.core.history.Upstream;
import dev.havnperf.core.plan.PlanNode;
import java.util.List;
import java.util.Optional;

/** The plan of a build's slowest statement. Immutable. */
final class Plan {
  private final Build build;
  private final Operator root;
  private final double operatorMs;
  private final double statementMs;

  Plan(Build build, PlanNode root) {
    this.build = build;
    this.root = new Operator(this, root, null);
    operatorMs = this.root.walk().mapToDouble(Operator::timeMs).sum();
    statementMs =
        build.operations().stream()
            .mapToDouble(Operation::durationMs)
            .max()
            .orElse((double) build.durationMs());
  }

  Build build() {
    return build;
  }

  Operator root() {
    return root;
  }

  /**
   * The wall time behind a span of operator time. Operators run on several threads at once, while
   * planning and the commit are in none of them.
   */
  double wallMs(double timeMs) {
    return operatorMs <= statementMs ? timeMs : timeMs * statementMs / operatorMs;
  }

  /** The share of all operator time, from 0 to 1. */
  double share(double timeMs) {
    return operatorMs == 0 ? 0 : timeMs / operatorMs;
  }

  /** The upstream that a scan reads, where the plan's name for it leaves no doubt. */
  Optional<Upstream> upstreamOf(Operator scan) {
    String table = scan.table();
    List<String> files = scan.detail("Filename(s)");
    List<Upstream> sameKind =
        build.upstreams().stream()
            .filter(u -> u.kind() == (table == null ? Upstream.Kind.FILE : Upstream.Kind.TABLE))
            .toList();
    List<Upstream> candidates =
        sameKind.stream()
            .filter(
                u ->
                    table == null
                        ? files.contains(u.name())
                        : u.name().equals(table) || u.name().endsWith("." + table))
            .toList();
    if (candidates.isEmpty() && scan.readsFiles()) {
      candidates = sameKind.stream().filter(u -> mayRead(scan, u.name())).toList();
    }
    return candidates.size() == 1 ? Optional.of(candidates.get(0)) : Optional.empty();
  }

  /** DuckDB 1.4 names no files, so only a file's format tells which scan read it. */
  private static boolean mayRead(Operator scan, String path) {
    return List.of("csv", "json", "parquet").stream()
        .noneMatch(
            format ->
                path.contains("." + format) && !scan.name().equalsIgnoreCase("read_" + format));
  }
}
