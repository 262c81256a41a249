package dev.havnperf.analyzer.regression;

import static java.util.Comparator.comparingDouble;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.havnperf.core.plan.PlanNode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Which operator of a slow plan is which of a fast one. Operators are recognised by what they read
 * and compute, never by position, so an extra projection or swapped join sides shift nothing.
 */
final class Pairing {
  /** One operator in both plans. */
  record Pair(Operator fast, Operator slow) {
    double deltaMs() {
      return slow.timeMs() - fast.timeMs();
    }

    boolean sidesSwapped() {
      long fastProbe = fast.inputs().get(0).sources();
      return fastProbe != slow.inputs().get(0).sources()
          && fastProbe == slow.inputs().get(1).sources();
    }
  }

  private final Operator fastRoot;
  private final Operator slowRoot;
  private final Set<Operator> onlyFast;
  private final Set<Operator> onlySlow;
  private final List<Pair> pairs = new ArrayList<>();

  Pairing(PlanNode fast, PlanNode slow) {
    fastRoot = new Operator(fast);
    slowRoot = new Operator(slow);
    onlyFast = new LinkedHashSet<>(fastRoot.flattened());
    onlySlow = new LinkedHashSet<>(slowRoot.flattened());

    // From the surest likeness to the loosest; each pass sees what the earlier ones left.
    pairBy(any -> true, o -> List.of(o.label(), o.sources(), o.definition(), o.rows()));
    pairBy(any -> true, o -> List.of(o.family(), o.sources(), o.definition()));
    pairBy(Operator::isJoin, Operator::definition);
    pairBy(any -> true, o -> List.of(o.family(), o.sources()));
    pairBy(o -> !o.isLeaf(), o -> List.of(o.family(), o.definition()));
    pairBy(o -> !o.isLeaf(), Operator::family);
  }

  List<Pair> pairs() {
    return pairs;
  }

  Set<Operator> added() {
    return onlySlow;
  }

  Set<Operator> removed() {
    return onlyFast;
  }

  Operator fastRoot() {
    return fastRoot;
  }

  Operator slowRoot() {
    return slowRoot;
  }

  double totalFastMs() {
    return fastRoot.flattened().stream().mapToDouble(Operator::timeMs).sum();
  }

  double totalSlowMs() {
    return slowRoot.flattened().stream().mapToDouble(Operator::timeMs).sum();
  }

  Stream<Pair> joins() {
    return pairs.stream().filter(pair -> pair.slow().isJoin());
  }

  /** Whether a join changed its algorithm, type, condition or place in the order of joins. */
  boolean changed(Pair join) {
    JoinShape before = JoinShape.of(join.fast());
    JoinShape after = JoinShape.of(join.slow());
    // A table that comes or goes changes the inputs of every join above it, but not their order.
    boolean sameTables = fastRoot.sources() == slowRoot.sources();
    return !before.joinsLike(after) || (sameTables && !before.sides().equals(after.sides()));
  }

  private void pairBy(Predicate<Operator> eligible, Function<Operator, Object> likeness) {
    Map<Object, List<Operator>> slowGroups = group(onlySlow, eligible, likeness);
    group(onlyFast, eligible, likeness)
        .forEach((key, fast) -> pair(fast, slowGroups.getOrDefault(key, List.of())));
  }

  private static Map<Object, List<Operator>> group(
      Set<Operator> operators, Predicate<Operator> eligible, Function<Operator, Object> likeness) {
    return operators.stream()
        .filter(eligible)
        .collect(groupingBy(likeness, LinkedHashMap::new, toList()));
  }

  private void pair(List<Operator> fastAlike, List<Operator> slowAlike) {
    int count = Math.min(fastAlike.size(), slowAlike.size());
    List<Operator> fast = costliest(fastAlike, count);
    List<Operator> slow = costliest(slowAlike, count);
    for (int i = 0; i < count; i++) {
      pairs.add(new Pair(fast.get(i), slow.get(i)));
      onlyFast.remove(fast.get(i));
      onlySlow.remove(slow.get(i));
    }
  }

  /** Where one plan has more of a kind, the cheapest are taken for the extra ones. */
  private static List<Operator> costliest(List<Operator> operators, int count) {
    Set<Operator> kept = new LinkedHashSet<>(operators);
    operators.stream()
        .sorted(comparingDouble(Operator::timeMs))
        .limit(operators.size() - count)
        .forEach(kept::remove);
    return List.copyOf(kept);
  }
}
