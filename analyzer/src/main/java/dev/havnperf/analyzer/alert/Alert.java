package dev.havnperf.analyzer.alert;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.havnperf.analyzer.regression.Incident;
import dev.havnperf.analyzer.text.Units;
import dev.havnperf.core.history.Build;
import dev.havnperf.core.history.Verdict;
import dev.havnperf.core.plan.PlanDiff;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What is said about an incident. As JSON, this is the webhook's body. */
record Alert(String alertType, String target, String message, Details details, Instant timestamp) {
  static final String REGRESSION = "perf_regression";
  static final String RECOVERY = "perf_recovery";

  /**
   * The figures behind an alert; times are milliseconds.
   *
   * @param incident the same in a regression and its recovery, and in an alert that is sent again
   */
  @JsonInclude(JsonInclude.Include.ALWAYS)
  record Details(
      String model,
      @Nullable Double duration,
      @Nullable Double median,
      @Nullable Double ratio,
      @Nullable Double robustZ,
      @Nullable String plan,
      @Nullable String cause,
      List<String> sqlDiff,
      @Nullable String warehouse,
      @Nullable String pipelineRunId,
      String incident) {}

  static Alert regression(Incident incident, Instant now) {
    Verdict verdict = incident.opening();
    PlanDiff diff = verdict.planDiff();
    return new Alert(
        REGRESSION,
        verdict.modelPath(),
        requireNonNullElse(verdict.message(), verdict.modelPath() + " got slower.")
            + (verdict.evidence() == null ? "" : " " + verdict.evidence()),
        new Details(
            verdict.modelPath(),
            verdict.currentValue(),
            verdict.baselineMedian(),
            verdict.ratio(),
            verdict.robustZ(),
            diff == null || diff.summary().isEmpty() ? null : String.join("\n", diff.summary()),
            verdict.cause(),
            verdict.sqlDiff(),
            verdict.warehouse(),
            verdict.pipelineRunId(),
            incident.id()),
        now);
  }

  static Alert recovery(Incident incident, Build recovered, Instant now) {
    Verdict verdict = incident.opening();
    double medianMs = requireNonNullElse(verdict.baselineMedian(), 0.0);
    return new Alert(
        RECOVERY,
        verdict.modelPath(),
        "%s has recovered: it took %s, against a median of %s before it slowed."
            .formatted(
                verdict.modelPath(),
                Units.duration(recovered.durationMs()),
                Units.duration(medianMs)),
        new Details(
            verdict.modelPath(),
            (double) recovered.durationMs(),
            medianMs,
            medianMs > 0 ? recovered.durationMs() / medianMs : null,
            null,
            null,
            verdict.cause(),
            List.of(),
            verdict.warehouse(),
            recovered.pipelineRunId(),
            incident.id()),
        now);
  }

  String title() {
    return (alertType.equals(RECOVERY) ? "Recovered: " : "Slower: ") + target;
  }
}
