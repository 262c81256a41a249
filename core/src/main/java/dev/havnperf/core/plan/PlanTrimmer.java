package dev.havnperf.core.plan;

import static java.util.Comparator.comparingDouble;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Makes the stored plan. Of one that is too large it keeps the costliest branches, and an {@code
 * OMITTED} operator stands for the rest with their time, so that shares still add up.
 */
final class PlanTrimmer {
  static final int MAX_OPERATORS = 300;
  static final int MAX_DEPTH = 100;

  private final Details details;
  private final @Nullable Set<RawOperator> kept;

  private PlanTrimmer(Details details, @Nullable Set<RawOperator> kept) {
    this.details = details;
    this.kept = kept;
  }

  /** Trims a plan, given as all of its operators with the parents first. */
  static PlanNode trim(List<RawOperator> all, Details details) {
    Set<RawOperator> kept = all.size() <= MAX_OPERATORS ? null : costliest(all);
    return new PlanTrimmer(details, kept).node(all.get(0), 1);
  }

  /** A parent's branch costs at least what its child's does, so the choice is connected. */
  private static Set<RawOperator> costliest(List<RawOperator> all) {
    IdentityHashMap<RawOperator, Double> branchMs = new IdentityHashMap<>();
    for (int i = all.size() - 1; i >= 0; i--) {
      RawOperator operator = all.get(i);
      double total = operator.timeOrZero();
      for (RawOperator child : operator.children) {
        total += branchMs.getOrDefault(child, 0.0);
      }
      branchMs.put(operator, total);
    }
    return Set.copyOf(
        all.stream()
            .sorted(comparingDouble(operator -> -branchMs.getOrDefault(operator, 0.0)))
            .limit(MAX_OPERATORS)
            .toList());
  }

  private PlanNode node(RawOperator operator, int depth) {
    List<PlanNode> children = new ArrayList<>(operator.children.size());
    List<RawOperator> left = new ArrayList<>();
    for (RawOperator child : operator.children) {
      if (depth + 1 < MAX_DEPTH && (kept == null || kept.contains(child))) {
        omit(left, children);
        children.add(node(child, depth + 1));
      } else {
        child.flattenInto(left);
      }
    }
    omit(left, children);
    return new PlanNode(
        operator.name,
        operator.table,
        operator.estimatedRows,
        operator.rows,
        operator.rowsScanned,
        operator.timeMs,
        details.of(operator),
        List.copyOf(children));
  }

  private static void omit(List<RawOperator> left, List<PlanNode> siblings) {
    if (!left.isEmpty()) {
      double timeMs = Profiles.rounded(left.stream().mapToDouble(RawOperator::timeOrZero).sum());
      Map<String, List<String>> count = Map.of("Operators", List.of(String.valueOf(left.size())));
      siblings.add(new PlanNode("OMITTED", null, null, null, null, timeMs, count, List.of()));
      left.clear();
    }
  }
}
