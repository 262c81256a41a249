package dev.havnperf.analyzer.schedule;

import static dev.havnperf.analyzer.schedule.Timed.build;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.havnperf.analyzer.schedule.CriticalPath.Bar;
import dev.havnperf.analyzer.schedule.CriticalPath.Blocker;
import dev.havnperf.analyzer.schedule.CriticalPath.Link;
import dev.havnperf.analyzer.schedule.CriticalPath.Step;
import dev.havnperf.analyzer.schedule.Simulation.Outcome;
import dev.havnperf.core.history.Build;
import dev.havnperf.core.history.Json;
import dev.havnperf.core.history.Materialization;
import dev.havnperf.core.history.Upstream;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ScheduleTest {
  private static final List<Build> TWO_WORKERS =
      List.of(
          build("a", "w1", 0, 100),
          build("b", "w2", 0, 300),
          build("side", "w1", 100, 500),
          build("other", "w2", 300, 600),
          build("c", "w1", 500, 700, "a", "b"));

  @Test
  void walksBackThroughTheUpstreamThatFinishedLatest() {
    CriticalPath path = of(TWO_WORKERS);

    assertThat(path.path())
        .extracting(Step::model, Step::waitMs, Step::tier, Step::sharePct)
        .containsExactly(tuple("b", 0L, 0, 42.9), tuple("c", 200L, 1, 28.6));
    assertThat(List.of(path.wallMs(), path.busyMs(), path.pathMs(), path.waitMs()))
        .containsExactly(700L, 1300L, 500L, 200L);
    assertThat(path.parallelism()).isEqualTo(1.86);
  }

  @Test
  void namesTheBuildThatHeldTheWorker() {
    assertThat(of(TWO_WORKERS).path().get(1).waitedFor())
        .isEqualTo(new Blocker("side", "worker", 1, 200));
  }

  @Test
  void namesTheBuildThatHeldTheConnectionWhenThatCameFreeLast() {
    CriticalPath path =
        of(
            List.of(
                on("pool-1", build("a", "w1", 0, 100)),
                on("pool-1", build("hog", "w2", 100, 400)),
                on("pool-1", build("b", "w1", 410, 500, "a"))));

    assertThat(path.path().get(1).waitedFor()).isEqualTo(new Blocker("hog", "connection", 1, 300));
  }

  @Test
  void blamesNothingForAnIdleWait() {
    Step step = of(List.of(build("a", "w", 0, 10), build("b", "w", 90, 99, "a"))).path().get(1);

    assertThat(step.waitMs()).isEqualTo(80);
    assertThat(step.waitedFor()).isNull();
  }

  @Test
  void findsTheLongestChainAndEachModelsSlack() {
    CriticalPath path = of(TWO_WORKERS);

    assertThat(path.longestChain()).extracting(Link::model).containsExactly("b", "c");
    assertThat(path.models())
        .extracting(Bar::model, Bar::slackMs)
        .containsExactly(
            tuple("a", 200L),
            tuple("b", 0L),
            tuple("side", 100L),
            tuple("other", 200L),
            tuple("c", 0L));
  }

  @Test
  void passesThroughModelsThatWereNotBuilt() {
    List<Build> run = List.of(build("a", "w", 0, 100), build("c", "w", 100, 200, "skipped"));
    List<Build> earlier =
        List.of(build("skipped", "w", -90, -80, "v"), build("v", "w", -99, -98, "a", "skipped"));

    assertThat(new Schedule("run", run, earlier).criticalPath().path())
        .extracting(Step::model)
        .containsExactly("a", "c");
  }

  @Test
  void passesThroughAViewThatWasCreatedBeforeItsTableWasRebuilt() {
    Build view = build("v", "w", 0, 1, "a").withMaterialized(Materialization.VIEW);

    assertThat(of(List.of(view, build("a", "w", 1, 100), build("c", "w", 100, 200, "v"))).path())
        .extracting(Step::model)
        .containsExactly("a", "c");
  }

  @Test
  void doesNotDependOnABuildThatWasStillRunning() {
    assertThat(of(List.of(build("a", "w1", 0, 100), build("b", "w2", 50, 200, "a"))).path())
        .extracting(Step::model)
        .containsExactly("b");
  }

  @Test
  void dependsOnAnUncommittedBuildOfTheSameConnection() {
    List<Build> run =
        List.of(on("c", build("a", "w", 0, 200)), on("c", build("b", "w", 100, 200, "a")));

    assertThat(of(run).path()).extracting(Step::model).containsExactly("a", "b");
  }

  @Test
  void linksWarehousesOnlyThroughFiles() {
    Build export =
        in("one", build("/lake/orders", "w", 0, 50)).withMaterialized(Materialization.EXTERNAL);
    Upstream table = new Upstream("a", Upstream.Kind.TABLE, true, null, null);
    Upstream files = new Upstream("/lake/orders/*/*.parquet", Upstream.Kind.FILE, true, null, null);
    Build reader = in("two", build("b", "w", 100, 200)).withUpstreams(List.of(table, files));

    assertThat(of(List.of(export, in("one", build("a", "w", 50, 100)), reader)).path())
        .extracting(Step::model)
        .containsExactly("/lake/orders", "b");
  }

  @Test
  void showsWhereMoreWorkersStopHelping() {
    Simulation simulation = of(TWO_WORKERS).simulation();

    assertThat(simulation.outcomes())
        .containsExactly(
            new Outcome(1, 1300, "workers"),
            new Outcome(2, 700, "workers"),
            new Outcome(4, 500, "dependencies"),
            new Outcome(8, 500, "dependencies"));
    assertThat(simulation.usefulWorkers()).isEqualTo(4);
  }

  @Test
  void neverSimulatesBelowCpuTimeOverCoresAndCountsOverlapsOnce() {
    List<Build> run =
        Stream.of(
                build("a", "w1", 0, 100),
                build("b", "w2", 0, 100),
                build("c", "w1", 100, 200),
                build("d", "w2", 100, 200))
            .map(b -> b.withDetails(b.details().withCores(2).withProcessCpuMs(150.0)))
            .toList();

    Simulation simulation = of(run).simulation();

    assertThat(simulation.cpuMs()).isEqualTo(300);
    assertThat(simulation.outcomes()).last().isEqualTo(new Outcome(8, 150, "cpu"));
  }

  @Test
  void aFasterBuildShortensTheRunOnlyUntilAnotherEndsLast() {
    Schedule schedule = new Schedule("run", TWO_WORKERS, List.of());

    assertThat(schedule.shortenedBy(Map.of("c@500", 150L))).isEqualTo(100);
    assertThat(schedule.shortenedBy(Map.of("side@100", 50L))).isEqualTo(50);
    assertThat(schedule.shortenedBy(Map.of("other@300", 300L))).isZero();
  }

  @Test
  void spellsItsJsonAsDocumented() {
    var json = Json.MAPPER.valueToTree(of(TWO_WORKERS));

    assertThat(json.fieldNames())
        .toIterable()
        .contains("pipeline_run_id", "wall_ms", "busy_ms", "parallelism", "longest_chain_ms");
    assertThat(json.at("/path/1/share_pct").isNumber()).isTrue();
    assertThat(json.at("/models/1/on_path").asBoolean()).isTrue();
    assertThat(json.at("/models/1/status").asText()).isEqualTo("success");
  }

  private static CriticalPath of(List<Build> builds) {
    return new Schedule("run", builds, List.of()).criticalPath();
  }

  private static Build on(String connection, Build build) {
    return build.withDetails(build.details().withConnection(connection));
  }

  private static Build in(String warehouse, Build build) {
    return build.withDetails(build.details().withWarehouse(warehouse));
  }
}
