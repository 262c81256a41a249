package dev.havnperf.analyzer.advice.rule;

import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Every rule, and the names that they go by. */
public final class Rules {
  public static final List<Rule> ALL =
      List.of(
          new IncrementalCandidate(),
          new JoinFanout(),
          new MaterializeView(),
          new UnusedTable(),
          new ScanSmallSlice(),
          new OrderByNonFinal(),
          new DistinctLarge(),
          new UdfHotPath(),
          new Spill(),
          new ExactCountDistinct(),
          new MergeFullScan(),
          new UnprunedPartitions(),
          new RepeatedWork(),
          new SplitModel(),
          new InlineModel(),
          new BadEstimate());

  private Rules() {}

  public static List<String> names() {
    return ALL.stream().map(Rule::name).toList();
  }

  /** The name of the rule that a user, or havn, means. */
  public static Optional<String> resolve(String typed) {
    String name = typed.strip().toLowerCase(Locale.ROOT).replace('-', '_');
    return name.equals(UdfHotPath.HAVN_NAME)
        ? Optional.of(UdfHotPath.NAME)
        : Optional.of(name).filter(names()::contains);
  }
}
