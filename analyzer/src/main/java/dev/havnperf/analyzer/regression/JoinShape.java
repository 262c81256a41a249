package dev.havnperf.analyzer.regression;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.havnperf.core.plan.PlanDiff;
import dev.havnperf.core.plan.PlanNode;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A join described so that it reads the same whichever side DuckDB builds its hash table on.
 *
 * @param positional its conditions name columns by position, so they cannot be compared
 * @param sides the sources of its two inputs
 */
record JoinShape(
    String algorithm, String type, String conditions, boolean positional, Set<Long> sides) {
  /** A comparison, with the text on its left and on its right. */
  static final Pattern COMPARISON =
      Pattern.compile("(.+?) (=|!=|<>|<=|>=|<|>|IS (?:NOT )?DISTINCT FROM) (.+)", Pattern.DOTALL);

  private static final Map<String, String> MIRRORED_COMPARISON =
      Map.of("<", ">", ">", "<", "<=", ">=", ">=", "<=");
  private static final Map<String, String> MIRRORED_TYPE =
      Map.of("RIGHT", "LEFT", "RIGHT_SEMI", "SEMI", "RIGHT_ANTI", "ANTI");

  static JoinShape of(Operator join) {
    String type = join.detail("Join Type");
    return new JoinShape(
        join.node().operator().replaceFirst("^(LEFT|RIGHT)_", ""),
        MIRRORED_TYPE.getOrDefault(type, type),
        conditions(join),
        conditionsAsWritten(join.node()).stream().anyMatch(text -> text.contains("#")),
        join.inputs().stream().limit(2).map(Operator::sources).collect(toSet()));
  }

  static String conditions(Operator join) {
    return conditionsAsWritten(join.node()).stream()
        .map(JoinShape::facingOneWay)
        .sorted()
        .collect(joining(" AND "));
  }

  static List<String> conditionsAsWritten(PlanNode join) {
    List<String> comparisons = join.detail("Conditions");
    return comparisons.isEmpty() ? join.detail("Condition") : comparisons;
  }

  /** The join as DuckDB ran it. */
  static PlanDiff.Join describe(Operator join) {
    return new PlanDiff.Join(
        join.node().operator(),
        join.node().detail("Join Type").stream().findFirst().orElse(null),
        join.joinConditions(),
        join.inputs().get(0).sourceNames() + " with " + join.inputs().get(1).sourceNames());
  }

  boolean joinsLike(JoinShape other) {
    return algorithm.equals(other.algorithm)
        && type.equals(other.type)
        && (conditions.equals(other.conditions) || positional || other.positional);
  }

  private static String facingOneWay(String condition) {
    Matcher parts = COMPARISON.matcher(condition);
    if (!parts.matches()) {
      return Operator.shapeOf(condition);
    }
    String left = Operator.shapeOf(parts.group(1));
    String right = Operator.shapeOf(parts.group(3));
    String comparison = parts.group(2);
    String forward = left + comparison + right;
    String backward = right + MIRRORED_COMPARISON.getOrDefault(comparison, comparison) + left;
    return forward.compareTo(backward) <= 0 ? forward : backward;
  }
}
