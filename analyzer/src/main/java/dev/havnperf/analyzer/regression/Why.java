package dev.havnperf.analyzer.regression;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.havnperf.core.history.Build;
import dev.havnperf.core.history.Verdict;
import dev.havnperf.core.plan.PlanDiff;
import dev.havnperf.core.plan.PlanNode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One build beside an earlier one, as the answers to four questions.
 *
 * @param comparedWith the latest build of normal speed, or the last one before a creep; null for a
 *     model's first build
 * @param verdict null where the build was not slow
 * @param incident the one that its regression belongs to
 * @param lastSlowPerfId for a build that was not slow, the model's latest that was
 * @param query whether the SQL or the plan changed
 * @param operator which operator took the time
 * @param fannedOutJoin the join that multiplied its rows, if one did
 */
public record Why(
    String model,
    String message,
    Build build,
    @Nullable Build comparedWith,
    @Nullable Verdict verdict,
    @Nullable Incident incident,
    @Nullable Creep creep,
    @Nullable String lastSlowPerfId,
    Answer data,
    Answer query,
    Answer resources,
    String operator,
    List<String> sqlDiff,
    @Nullable PlanDiff planDiff,
    @JsonIgnore @Nullable PlanNode fannedOutJoin) {

  /**
   * Whether something changed.
   *
   * @param changed null where too little was recorded to tell
   */
  public record Answer(@Nullable Boolean changed, String summary, List<Figure> figures) {}

  /** A number, or a text, in both builds. */
  public record Figure(String name, Unit unit, @Nullable Object before, @Nullable Object after) {}

  /** What a figure counts. */
  public enum Unit {
    @JsonProperty("count")
    COUNT,
    @JsonProperty("bytes")
    BYTES,
    @JsonProperty("ms")
    MILLISECONDS,
    @JsonProperty("text")
    TEXT
  }
}
