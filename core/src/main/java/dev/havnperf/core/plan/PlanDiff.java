package dev.havnperf.core.plan;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How the plan of a slow build differs from that of a fast one.
 *
 * @param operators those in both plans, the largest slowdown first
 * @param added those only in the slow plan
 * @param removed those only in the fast plan
 * @param summary the differences that matter, a sentence each
 */
public record PlanDiff(
    List<OperatorChange> operators,
    List<OperatorChange> added,
    List<OperatorChange> removed,
    List<JoinChange> joinChanges,
    double totalFastMs,
    double totalSlowMs,
    List<String> summary) {

  public PlanDiff {
    operators = requireNonNullElse(operators, List.of());
    added = requireNonNullElse(added, List.of());
    removed = requireNonNullElse(removed, List.of());
    joinChanges = requireNonNullElse(joinChanges, List.of());
    summary = requireNonNullElse(summary, List.of());
  }

  /** An operator's time and rows on both sides; null on a side that lacks it. */
  public record OperatorChange(
      String operator,
      @Nullable String table,
      String label,
      @Nullable Double fastMs,
      @Nullable Double slowMs,
      double deltaMs,
      @Nullable Long fastRows,
      @Nullable Long slowRows) {}

  /** A join that changed its type, condition or place in the order, appeared, or went away. */
  public record JoinChange(@Nullable Join before, @Nullable Join after) {}

  /**
   * What makes one join differ from another.
   *
   * @param inputs the tables on its two sides, as in {@code orders, items with customers}
   */
  public record Join(
      String operator,
      @Nullable String joinType,
      @Nullable String conditions,
      @Nullable String inputs) {}
}
