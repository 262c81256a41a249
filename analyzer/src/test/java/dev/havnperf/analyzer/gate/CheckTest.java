package dev.havnperf.analyzer.gate;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.havnperf.analyzer.cli.Cli;
import dev.havnperf.analyzer.store.Builds;
import dev.havnperf.analyzer.store.TestHistory;
import dev.havnperf.core.history.Build;
import dev.havnperf.core.history.Status;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.html.HtmlRenderer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CheckTest {
  private static final String MODEL = "gold.orders";

  @TempDir Path folder;

  @Test
  void aPassSaysHowMuchWasJudged() {
    record(series(MODEL, 1000, 1));
    record(List.of(Builds.hoursAgo(1, "gold.new", 50)));

    assertThat(check().text()).contains("Passed. Judged 1 of 2 builds; 1 had no baseline.");
  }

  @Test
  void aRegressionFailsUntilItIsAccepted() {
    record(series(MODEL, 3000, 1));

    Cli.Result failed = check();
    Cli.in(folder).run(MODEL, "--accept").text();

    assertThat(failed.exitCode()).isOne();
    assertThat(failed.out()).contains("gold.orders took 3.0 s", "Failed: 1 regression.");
    assertThat(check().text()).contains("Passed.");
  }

  @Test
  void anOpenIncidentFailsARunWithoutItsModel() {
    record(series(MODEL, 3000, 2));
    record(List.of(Builds.hoursAgo(1, "gold.other", 50)));

    Cli.Result result = check();

    assertThat(result.exitCode()).isOne();
    assertThat(result.out()).contains("Failed: 1 open incident.");
  }

  @Test
  void growthIsListedAndPasses() {
    record(series(MODEL, 3000, 1).stream().map(b -> b.withRowsIn(b.durationMs())).toList());

    assertThat(check().text()).contains("Slower, but explained", "data_growth", "Passed.");
  }

  @Test
  void aFailedBuildFails() {
    record(List.of(failed(MODEL, "Binder Error: no x\nLINE 1")));

    Cli.Result result = check("--json");

    assertThat(result.exitCode()).isOne();
    assertThat(result.json().get("passed").asBoolean(true)).isFalse();
    assertThat(result.json().at("/failures/0/error").asText()).startsWith("Binder Error");
  }

  @Test
  void budgetsHoldForModelsAndTheRun() throws IOException {
    record(
        List.of(
            Builds.hoursAgo(1, MODEL, 61_000),
            Builds.hoursAgo(1, "gold.on_time", 60_000),
            Builds.hoursAgo(1, "silver.free", 90_000)));
    assertThat(check().exitCode()).isZero();
    Files.writeString(
        folder.resolve("project.yml"),
        "\uFEFFperformance:\r\n  budgets: {run: 80s, models: {\"gold.*\": 1m}}\r\n");

    Cli.Result result = check("--json");

    assertThat(result.exitCode()).isOne();
    assertThat(result.json().get("breaches").findValuesAsText("model_path"))
        .containsExactly("null", MODEL);
    assertThat(check("--max-duration", "5m").out()).contains("Failed: 1 exceeded budget.");
  }

  @Test
  void choosesTheRunByLabelOrId() {
    Build nightly = failed(MODEL, "no");
    record(
        List.of(
            nightly.withDetails(nightly.details().withRunLabel("nightly")),
            Builds.hoursAgo(0, MODEL, 50)));

    assertThat(check().exitCode()).isZero();
    assertThat(check("--label", "nightly").exitCode()).isOne();
    assertThat(check("--run", "run-1").exitCode()).isOne();
    assertThat(check("--label", "weekly").refusal()).contains("no run labelled weekly");
    assertThat(check("--run", "x", "--label", "y").refusal()).contains("exclude each other");
  }

  @Test
  void nothingPassesOnNothing() {
    assertThat(check().refusal()).contains("there is no run to check");
    record(List.of(Builds.hoursAgo(30, MODEL, 50)));

    assertThat(check().refusal()).contains("no run in the last", "raise --since");
    assertThat(check("--since", "2d").text()).contains("Judged 0 of 1 build");
    assertThat(check("--baseline", "missing").refusal()).contains("give --baseline");
  }

  @Test
  void aPullRequestIsJudgedByMainsHistoryAndLeavesItAsItWas(@TempDir Path main) throws IOException {
    TestHistory.of(main, series(MODEL, 1000, 2)).close();
    Map<Path, String> before = contents(main);
    Build slow = Builds.hoursAgo(1, MODEL, 3000);
    record(List.of(slow.withDetails(slow.details().withWarehouse("pr-7.duckdb"))));

    JsonNode report = check("--baseline", main.toString(), "--json").json();

    assertThat(report.get("judged").asInt()).isOne();
    assertThat(report.at("/regressions/0/baseline_median").asDouble()).isEqualTo(1000);
    assertThat(contents(main)).isEqualTo(before);
    assertThat(check().text()).contains("Judged 0 of 1 build");
  }

  @Test
  void namesSqlAndErrorsStayTextInMarkdown() {
    String name = "gold.<img src=x>|*a*_[b](c)`d`";
    List<Build> builds = new ArrayList<>();
    for (Build build : series(name, 3000, 1)) {
      String sql = build.durationMs() == 1000 ? "SELECT a" : "SELECT b\n```\n</details><b>";
      builds.add(build.withDetails(build.details().withSql(sql)));
    }
    builds.add(failed(name, "# @team see #12 <script>"));
    record(builds);

    String markdown = check("--markdown").out();
    var tables = List.of(TablesExtension.create());
    String html =
        HtmlRenderer.builder()
            .extensions(tables)
            .build()
            .render(Parser.builder().extensions(tables).build().parse(markdown));

    assertThat(html)
        .contains("<h3>havn-perf: failed with 1 regression, 1 failed build</h3>")
        .contains("<td>gold.&lt;img src=x&gt;|*a*_[b](c)`d`</td>", "+&lt;/details&gt;&lt;b&gt;")
        .doesNotContain("<img", "<script", "<b>", "<a ", "<em>", "@team", "#12");
  }

  @Test
  void markdownFitsAComment() {
    record(IntStream.range(0, 300).mapToObj(i -> failed("gold.m" + i, "*".repeat(900))).toList());

    assertThat(check("--markdown").out()).hasSizeLessThan(65_536).contains(" more.");
  }

  /** Five builds of a second, then one of the given time. */
  private static List<Build> series(String model, long lastMs, int lastHoursAgo) {
    return IntStream.range(0, 6)
        .mapToObj(age -> Builds.hoursAgo(lastHoursAgo + age, model, age == 0 ? lastMs : 1000))
        .toList();
  }

  private static Build failed(String model, String error) {
    return Builds.hoursAgo(1, model, 10).withStatus(Status.ERROR).withError(error);
  }

  private static Map<Path, String> contents(Path root) throws IOException {
    Map<Path, String> files = new TreeMap<>();
    try (Stream<Path> paths = Files.walk(root)) {
      for (Path file : paths.filter(Files::isRegularFile).toList()) {
        files.put(file, Files.readString(file));
      }
    }
    return files;
  }

  private void record(List<Build> builds) {
    TestHistory.of(folder, builds).close();
  }

  private Cli.Result check(String... options) {
    return Cli.in(folder)
        .run(Stream.concat(Stream.of("check"), Stream.of(options)).toArray(String[]::new));
  }
}
