package dev.havnperf.analyzer.advice.rule;

import static java.util.Objects.requireNonNullElse;

import dev.havnperf.core.history.Upstream;
import dev.havnperf.core.plan.PlanNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An operator that knows its place in its plan. Unknown figures read as 0, which fires no rule. */
final class Operator {
  private final Plan plan;
  private final PlanNode node;
  private final @Nullable Operator parent;
  private final List<Operator> inputs = new ArrayList<>();

  Operator(Plan plan, PlanNode node, @Nullable Operator parent) {
    this.plan = plan;
    this.node = node;
    this.parent = parent;
    for (PlanNode child : node.children()) {
      inputs.add(new Operator(plan, child, this));
    }
  }

  Plan plan() {
    return plan;
  }

  PlanNode node() {
    return node;
  }

  String name() {
    return node.operator();
  }

  boolean is(String operator) {
    return name().equals(operator);
  }

  @Nullable String table() {
    return node.table();
  }

  List<String> detail(String key) {
    return node.detail(key);
  }

  long rows() {
    return requireNonNullElse(node.actualRows(), 0L);
  }

  long inputRows() {
    return inputs.stream().mapToLong(Operator::rows).sum();
  }

  double timeMs() {
    return requireNonNullElse(node.actualTimeMs(), 0.0);
  }

  /** Its part of the statement's wall time. */
  double wallMs() {
    return plan.wallMs(timeMs());
  }

  /** The wall time of this operator and all below it. */
  double branchWallMs() {
    return walk().mapToDouble(Operator::wallMs).sum();
  }

  List<Operator> inputs() {
    return inputs;
  }

  boolean isJoin() {
    return inputs.size() == 2
        && !name().endsWith("DELIM_JOIN")
        && (name().endsWith("_JOIN") || is("CROSS_PRODUCT"));
  }

  boolean isAggregate() {
    return name().endsWith("GROUP_BY") || name().endsWith("_AGGREGATE");
  }

  boolean isWindow() {
    return name().endsWith("WINDOW");
  }

  boolean isLimit() {
    return name().contains("LIMIT") || is("TOP_N");
  }

  /** Whether it groups only to drop duplicates. */
  boolean deduplicates() {
    return name().endsWith("GROUP_BY") && detail("Aggregates").isEmpty();
  }

  boolean isScan() {
    return table() != null || readsFiles();
  }

  boolean readsFiles() {
    return name().startsWith("READ_");
  }

  boolean parsesText() {
    return is("READ_CSV") || is("READ_JSON");
  }

  String joinCondition() {
    return String.join(
        " AND ", detail("Conditions").isEmpty() ? detail("Condition") : detail("Conditions"));
  }

  /** This operator and all below it, parents first. */
  Stream<Operator> walk() {
    List<Operator> all = new ArrayList<>();
    collect(all);
    return all.stream();
  }

  /** The operators above it, nearest first. */
  Stream<Operator> above() {
    return Stream.iterate(parent, Objects::nonNull, operator -> operator.parent);
  }

  /** The next operator above that does more than compute columns. */
  Optional<Operator> consumer() {
    return above().filter(operator -> !operator.is("PROJECTION")).findFirst();
  }

  /** The first operator from here down that does more than compute columns or filter. */
  Operator origin() {
    return (is("PROJECTION") || is("FILTER")) && inputs.size() == 1 ? inputs.get(0).origin() : this;
  }

  /** The model, table or file that this scan reads, where that is known. */
  Optional<String> source() {
    return plan.upstreamOf(this)
        .map(Upstream::name)
        .or(() -> Optional.ofNullable(table()))
        .or(() -> detail("Filename(s)").stream().findFirst());
  }

  /** What the scans from here down read. */
  List<String> sources() {
    return walk().filter(Operator::isScan).flatMap(s -> s.source().stream()).distinct().toList();
  }

  /** Its sources within a sentence. */
  String sourcesPhrase() {
    return sources().isEmpty() ? "an intermediate result" : Words.list(sources());
  }

  private void collect(List<Operator> all) {
    all.add(this);
    inputs.forEach(input -> input.collect(all));
  }
}
