package dev.havnperf.analyzer.regression;

import static dev.havnperf.analyzer.store.TestHistory.CLOCK;
import static dev.havnperf.analyzer.store.TestHistory.NOW;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.havnperf.analyzer.regression.Incident.State;
import dev.havnperf.analyzer.store.Builds;
import dev.havnperf.analyzer.store.History;
import dev.havnperf.analyzer.store.TestHistory;
import dev.havnperf.core.history.Build;
import dev.havnperf.core.history.Materialization;
import dev.havnperf.core.history.Retraction;
import dev.havnperf.core.history.Status;
import dev.havnperf.core.history.Verdict;
import dev.havnperf.core.plan.PlanNodeBuilder;
import dev.havnperf.core.settings.Setting;
import dev.havnperf.core.settings.Settings;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RegressionsTest {
  private static final String MODEL = "gold.orders";
  private static final Settings PLAIN = Settings.DEFAULTS.with(Setting.REGRESSION_DIAGNOSE, false);

  @TempDir Path folder;
  private History history;
  private int hoursAgo = 2000;

  @BeforeEach
  void open() {
    history = TestHistory.of(folder, List.of());
  }

  @AfterEach
  void close() {
    history.close();
  }

  @Test
  void storesTheFiguresOfTheRule() {
    record(1000, 1100, 900, 1200, 800);
    Build slow = record(3000);

    Verdict verdict = only(judge(PLAIN).regressions());

    assertThat(verdict.perfId()).isEqualTo(slow.id());
    assertThat(verdict.pipelineRunId()).isEqualTo(slow.pipelineRunId());
    assertThat(verdict.currentValue()).isEqualTo(3000);
    assertThat(verdict.baselineMedian()).isEqualTo(1000);
    assertThat(verdict.baselineMad()).isEqualTo(100);
    assertThat(verdict.robustZ()).isCloseTo(2000 / 148.26, within(1e-9));
    assertThat(verdict.ratio()).isEqualTo(3);
    assertThat(verdict.normalized()).isFalse();
    assertThat(history.entries(Verdict.class)).containsExactly(verdict);
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource({
    "at the ratio and the delta, 1000 1000 1000 1000 1000 1500, true",
    "under the ratio, 2000 2000 2000 2000 2000 2999, false",
    "under the delta, 100 100 100 100 100 599, false",
    "within the noise, 1000 2000 3000 4000 5000 8000, false",
    "too little history, 1000 1000 1000 1000 9000, false",
    "an outlier in the baseline, 1000 9000 1000 1000 1000 2000, true",
    "above a median of 0, 0 0 0 0 0 600, true"
  })
  void aBuildIsSlowOnlyByAllThreeTests(String name, String durations, boolean slow) {
    for (String duration : durations.split(" ", -1)) {
      record(Long.parseLong(duration));
    }

    assertThat(judge(PLAIN).regressions()).hasSize(slow ? 1 : 0);
  }

  @Test
  void theBaselineIsTheLastSuccessfulBuildsOfOneWarehouse() {
    record(9000, 9000, 9000, 9000, 9000, 9000, 1000, 1000, 1000, 1000, 1000);
    for (int i = 0; i < 6; i++) {
      Build elsewhere = next(9000);
      add(elsewhere.withDetails(elsewhere.details().withWarehouse("other.duckdb")));
      add(next(9000).withStatus(Status.ERROR));
    }
    record(3000);

    assertThat(only(judge(PLAIN.with(Setting.REGRESSION_LOOKBACK, 5)).regressions()))
        .returns(1000.0, Verdict::baselineMedian)
        .returns(Builds.WAREHOUSE, Verdict::warehouse);
    assertThat(judge(PLAIN).regressions()).isEmpty();
  }

  @Test
  void aFullRefreshIsNotComparedWithIncrements() {
    for (int i = 0; i < 6; i++) {
      add(increment(1000));
    }
    add(increment(60_000).withFullRefresh(true));
    record(60_000);
    Build slow = add(increment(3000));

    assertThat(only(judge(PLAIN).regressions()).perfId()).isEqualTo(slow.id());
  }

  @Test
  void thePlainRuleDividesByTheFirstCountThatEnoughBuildsHave() {
    add(next(1000).withRowsIn(100L).withRowsOut(5L));
    for (int i = 0; i < 4; i++) {
      add(next(1000).withRowsScanned(100L).withRowsIn(100L).withRowsOut(5L));
    }
    add(next(3000).withRowsScanned(100L).withRowsIn(300L).withRowsOut(5L));
    assertThat(judge(PLAIN)).isEqualTo(new Findings(List.of(), List.of(), List.of(), List.of()));

    add(next(3000).withRowsScanned(100L).withRowsIn(300L).withRowsOut(5L));
    Verdict verdict = only(judge(PLAIN).regressions());
    assertThat(verdict.normalized()).isTrue();
    assertThat(verdict.message()).contains("slower per row too");
  }

  @Test
  void explainedBuildsAreListedApartAndOpenNoIncident() {
    for (int i = 0; i < 5; i++) {
      add(next(1000).withRowsIn(100L));
    }
    add(next(3000).withRowsIn(300L));

    Findings findings = judge();

    assertThat(only(findings.explained()).cause()).isEqualTo("data_growth");
    assertThat(findings.regressions()).isEmpty();
    assertThat(findings.incidents()).isEmpty();
  }

  @Test
  void thePlanDiffTakesThePlanNearestTheMedianFromBelow() {
    add(planned(800));
    Build nearest = add(planned(950));
    record(1000);
    add(planned(1010));
    add(planned(1100));
    add(planned(4000));

    Verdict verdict = only(judge().regressions());

    assertThat(verdict.baselinePerfId()).isEqualTo(nearest.id());
    assertThat(verdict.planDiff().totalFastMs()).isEqualTo(950);
  }

  @Test
  void judgingAgainKeepsWhatExpiredPlansShowed() {
    Build first = add(planned(1000));
    record(1000, 1000, 1000, 1000);
    add(planned(4000));
    Verdict verdict = only(judge().regressions());

    add(first.withPlan(null));

    assertThat(only(judge().regressions())).isEqualTo(verdict);
  }

  @Test
  void judgingAnUnchangedHistoryWritesNothing() {
    record(1000, 1000, 1000, 1000, 1000, 3000);
    Findings first = judge();
    long version = history.version();

    assertThat(Regressions.judge(history, Settings.DEFAULTS, later())).isEqualTo(first);
    assertThat(history.version()).isEqualTo(version);
  }

  @Test
  void twoAnalyzersStoreOneVerdictAndCannotUndoItsAlert() {
    record(1000, 1000, 1000, 1000, 1000, 3000);
    try (History other = TestHistory.of(folder, List.of())) {
      history.append(Regressions.alerted(only(judge().regressions()), NOW));
      Regressions.judge(other, Settings.DEFAULTS, later());
    }
    history.refresh();

    assertThat(only(judge().regressions()).alerted()).isTrue();
    assertThat(only(history.entries(Verdict.class)).alerted()).isTrue();
  }

  @Test
  void otherSettingsWithdrawAVerdictAndTheOldOnesBringItBackAlerted() {
    record(1000, 1000, 1000, 1000, 1000, 3000);
    history.append(Regressions.alerted(only(judge().regressions()), NOW));

    assertThat(judge(PLAIN.with(Setting.REGRESSION_MIN_RATIO, 4.0)).regressions()).isEmpty();
    assertThat(history.entries(Verdict.class)).isEmpty();
    assertThat(only(judge().regressions()).alerted()).isTrue();
    assertThat(history.entries(Verdict.class)).hasSize(1);
  }

  @Test
  void aBuildThatIsRolledBackLosesItsVerdict() {
    record(1000, 1000, 1000, 1000, 1000);
    Build slow = record(3000);
    record(1000, 1000, 1000, 1000);
    assertThat(judge().regressions()).hasSize(1);

    add(slow.withStatus(Status.ERROR));

    assertThat(judge().regressions()).isEmpty();
  }

  @Test
  void havnsOwnVerdictIsKeptAndNotDoubled() {
    record(1000, 1000, 1000, 1000, 1000, 3000);
    Verdict havns = only(judge().regressions()).withId("written-by-havn").withCause(null);
    history.append(List.of(havns));

    assertThat(judge().regressions()).containsExactly(havns);
    record(1000);
    assertThat(only(judge().incidents()).state()).isEqualTo(State.RECOVERED);
  }

  @Test
  void aLastingSlowdownIsOneIncidentThatOutlastsItsRegressions() {
    record(1000, 1000, 1000, 1000, 1000);
    Build first = record(3000);
    for (int i = 0; i < 4; i++) {
      record(3000, 3000, 3000, 3000, 3000, 3000);
      judge();
    }

    Incident incident = only(judge().incidents());
    assertThat(incident.state()).isEqualTo(State.OPEN);
    assertThat(incident.openedAt()).isEqualTo(first.at());
    assertThat(incident.regressions()).hasSizeBetween(2, 10);

    record(1400);
    assertThat(judge().openIncidents()).as("not yet half way back").hasSize(1);
    Build mended = record(1100);
    assertThat(only(judge().incidents()))
        .returns(State.RECOVERED, Incident::state)
        .returns(mended.at(), Incident::closedAt);
  }

  @Test
  void anIncidentRecoversOnGrownDataAtTheOldTimePerRow() {
    for (long duration : new long[] {1000, 1000, 1000, 1000, 1000, 5000}) {
      add(next(duration).withRowsIn(100L));
    }
    add(next(2000).withRowsIn(200L));

    assertThat(only(judge().incidents()).state()).isEqualTo(State.RECOVERED);
  }

  @Test
  void aSlowdownThatCameWithGrowthDoesNotRecoverByStayingAsSlow() {
    for (int night = 0; night < 16; night++) {
      boolean grown = night >= 10;
      add(
          next(grown ? 3000 : 1000)
              .withRowsIn(grown ? 300L : 100L)
              .withSpillBytes(grown ? 9_000_000L : 0L));
    }

    assertThat(only(judge().incidents()).state()).isEqualTo(State.OPEN);

    add(next(1000).withRowsIn(300L));
    assertThat(only(judge().incidents()).state()).isEqualTo(State.RECOVERED);
  }

  @Test
  void anEditThatCostsNothingSoonAfterGrowthIsNoRegression() {
    for (int night = 0; night < 14; night++) {
      Build build = next(night < 10 ? 1000 : 3000).withRowsIn(night < 10 ? 100L : 300L);
      add(build.withDetails(build.details().withSql(night < 12 ? "SELECT a" : "SELECT a, b")));
    }

    assertThat(judge().regressions()).isEmpty();
    assertThat(judge().explained())
        .hasSize(4)
        .first()
        .extracting(Verdict::contributing)
        .isEqualTo(List.of("sql_change"));
  }

  @Test
  void aQuickIncrementDoesNotMendASlowFullRefresh() {
    for (long duration : new long[] {9000, 9000, 9000, 9000, 9000, 30_000}) {
      add(increment(duration).withFullRefresh(true));
      add(increment(100));
    }

    assertThat(judge().openIncidents()).hasSize(1);
  }

  @Test
  void acceptingClosesTheIncidentAndRestartsTheBaselineAtItsFirstBuild() {
    record(1000, 1000, 1000, 1000, 1000, 1000, 1000, 1000, 1000, 1000, 3000, 3000);
    Clock betweenBuilds = Clock.offset(CLOCK, Duration.ofHours(-hoursAgo - 1));

    Regressions.accept(history, Settings.DEFAULTS, betweenBuilds, MODEL);
    record(3000, 3000, 3000);

    assertThat(judge().regressions()).hasSize(2);
    assertThat(only(judge().incidents()).state()).isEqualTo(State.ACCEPTED);
    record(9000);
    assertThat(only(judge().openIncidents()).opening().baselineMedian()).isEqualTo(3000);
  }

  @Test
  void creepIsStoredUntilItIsAccepted() {
    List<Build> builds = new ArrayList<>();
    for (int i = 0; i < 60; i++) {
      builds.add(next(Math.round(1000 * Math.pow(1.02, Math.max(0, i - 20)))).withRowsIn(100L));
    }
    history.append(builds);

    Findings findings = judge();

    assertThat(findings.regressions()).isEmpty();
    assertThat(only(findings.creeps()).since()).isEqualTo(builds.get(20).at());
    assertThat(judge().creeps()).isEqualTo(findings.creeps());
    Regressions.accept(history, Settings.DEFAULTS, CLOCK, MODEL);
    assertThat(judge().creeps()).isEmpty();
  }

  @Test
  void theOldestBuildsExpiringChangesNoVerdict() {
    Build oldest = add(next(1000));
    hoursAgo += 11;
    record(1000, 1000, 1000, 1000, 3000, 1000, 1000, 1000, 1000, 1000);
    Findings before = judge();

    history.append(List.of(new Retraction(oldest.id(), NOW)));

    assertThat(before.regressions()).hasSize(1);
    assertThat(judge()).isEqualTo(before);
  }

  @Test
  void judgingAsBuildsArriveInAnyOrderEndsAsJudgingThemAllAtOnce(@TempDir Path elsewhere) {
    Random random = new Random(7);
    List<Build> all = new ArrayList<>();
    List<Build> late = new ArrayList<>();
    for (int batch = 0; batch < 10; batch++) {
      List<Build> arriving = new ArrayList<>(late);
      late.clear();
      for (int i = 0; i < 15; i++) {
        long level = random.nextInt(8) == 0 || batch == 5 ? 4000 : 1000;
        Build build = next(level + random.nextInt(200)).withFullRefresh(random.nextInt(4) == 0);
        all.add(build.withMaterialized(Materialization.INCREMENTAL));
        (batch < 9 && random.nextInt(10) == 0 ? late : arriving).add(all.get(all.size() - 1));
      }
      history.append(arriving);
      judge();
    }

    try (History atOnce = TestHistory.of(elsewhere, all)) {
      Findings expected = Regressions.judge(atOnce, Settings.DEFAULTS, CLOCK);
      assertThat(expected.incidents()).hasSizeGreaterThan(5);
      assertThat(judge()).isEqualTo(expected);
    }
  }

  private static Clock later() {
    return Clock.offset(CLOCK, Duration.ofMinutes(1));
  }

  private Findings judge() {
    return judge(Settings.DEFAULTS);
  }

  private Findings judge(Settings settings) {
    return Regressions.judge(history, settings, CLOCK);
  }

  /** Two builds a day, so that a test's history spans many days. */
  private Build next(long durationMs) {
    Build build = Builds.hoursAgo(hoursAgo, MODEL, durationMs);
    hoursAgo -= 12;
    return build;
  }

  private Build increment(long durationMs) {
    return next(durationMs).withMaterialized(Materialization.INCREMENTAL).withFullRefresh(false);
  }

  private Build planned(long durationMs) {
    return next(durationMs)
        .withPlanCaptured(true)
        .withPlan(
            PlanNodeBuilder.builder()
                .operator("SEQ_SCAN")
                .actualTimeMs((double) durationMs)
                .build());
  }

  private Build add(Build build) {
    history.append(List.of(build));
    return build;
  }

  /** Records builds, and gives the last. */
  private Build record(long... durationsMs) {
    List<Build> builds = new ArrayList<>();
    for (long durationMs : durationsMs) {
      builds.add(next(durationMs));
    }
    history.append(builds);
    return builds.get(builds.size() - 1);
  }

  private static <T> T only(List<T> found) {
    assertThat(found).hasSize(1);
    return found.get(0);
  }
}
