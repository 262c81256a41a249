package dev.havnperf.analyzer.query;

import dev.havnperf.analyzer.regression.PlanDiffs;
import dev.havnperf.analyzer.regression.SqlDiff;
import dev.havnperf.analyzer.text.Units;
import dev.havnperf.core.history.Build;
import dev.havnperf.core.plan.PlanDiff;
import dev.havnperf.core.plan.PlanNode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Two builds side by side.
 *
 * @param sqlDiff the lines of a unified diff; null where either's SQL is not known
 */
public record Diff(Build fast, Build slow, PlanDiff diff, @Nullable List<String> sqlDiff) {

  static Diff between(Build fast, Build slow) {
    String before = fast.details().sql();
    String after = slow.details().sql();
    return new Diff(
        fast,
        slow,
        PlanDiffs.between(planOf(fast), planOf(slow)),
        before == null || after == null ? null : SqlDiff.between(before, after));
  }

  private static PlanNode planOf(Build build) {
    if (build.plan() == null) {
      throw new PlanMissingException(
          "build "
              + Units.shortId(build.id())
              + (build.planCaptured()
                  ? " no longer has its plan; choose a newer one, or raise plan_retention"
                  : " was not profiled; choose one that has a plan"));
    }
    return build.plan();
  }
}
