package dev.havnperf.analyzer.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.havnperf.analyzer.store.Builds;
import dev.havnperf.analyzer.store.History;
import dev.havnperf.analyzer.store.Location;
import dev.havnperf.analyzer.store.TestHistory;
import dev.havnperf.core.history.Build;
import dev.havnperf.core.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Histories that were collected from several hosts, read as one. */
class ManyRunnersTest {
  private static final String ALL = "artifacts/**/*.havn";

  @TempDir Path folder;

  @Test
  void runnersOfOneWarehouseShareABaselineAndKeepTheirHosts() {
    for (int hours = 1; hours <= 6; hours++) {
      collect("runner-" + hours, "shop.duckdb", hours, hours == 1 ? 9_000 : 1_000);
    }
    Cli cli = Cli.in(folder);

    JsonNode model = cli.run("gold.orders", "--db", ALL, "--json").json();

    assertThat(model.get("history").findValuesAsText("host"))
        .containsExactly("runner-1", "runner-2", "runner-3", "runner-4", "runner-5", "runner-6");
    assertThat(model.get("regressions")).hasSize(1);
    assertThat(cli.run("--regressions", "--db", ALL, "--json").json().findValuesAsText("id"))
        .containsExactly(model.at("/regressions/0/id").asText());
  }

  @Test
  void aLargerWarehouseIsNoRegressionOfASmallerOne() {
    collect("laptop", "dev.duckdb", 2, 1_000, 1_000, 1_000, 1_000, 1_000, 1_000);
    collect("server", "prod.duckdb", 1, 60_000);
    Cli cli = Cli.in(folder);

    JsonNode summary =
        cli.run("--db", "artifacts/laptop", "--db", "artifacts/server", "--json").json();

    assertThat(summary.get("regressions")).isEmpty();
    assertThat(summary.get("slowest").findValuesAsText("warehouse"))
        .containsExactly("prod.duckdb", "dev.duckdb");
    assertThat(cli.run("--db", ALL).text()).contains("prod.duckdb", "dev.duckdb");
    assertThat(cli.run("gold.orders", "--db", ALL).text()).contains("prod.duckdb", "dev.duckdb");
  }

  @Test
  void twoFilesOfOneNameDoNotShareBaselinesUnsaid() throws IOException {
    collect("eu", "wh.duckdb", 2, 1_000);
    collect("us", "wh.duckdb", 1, 60_000);
    assertThat(Cli.in(folder).run("--db", ALL).err()).isEmpty();

    Files.createFile(folder.resolve("artifacts/eu/wh.duckdb"));
    Files.createFile(folder.resolve("artifacts/us/wh.duckdb"));

    assertThat(Cli.in(folder).run("--db", ALL).err()).contains("share baselines");
  }

  @Test
  void anExportTellsTheRunnersApart() {
    collect("laptop", "dev.duckdb", 2, 1_000);
    collect("server", "prod.duckdb", 1, 60_000);

    Cli.in(folder).run("export", "csv", "--db", ALL).text();

    assertThat(folder.resolve("havn-export/model_perf.csv"))
        .content()
        .contains(",dev.duckdb,laptop", ",prod.duckdb,server");
  }

  /** Leaves one host's history: a build an hour, from the newest back. */
  private void collect(String host, String warehouse, int newestHoursAgo, long... durations) {
    Path path = folder.resolve("artifacts").resolve(host).resolve(warehouse + ".havn");
    try (History history =
        History.create(
            new Location(path, null), Settings.DEFAULTS, TestHistory.CLOCK, notice -> {})) {
      for (int i = 0; i < durations.length; i++) {
        Build build = Builds.hoursAgo(newestHoursAgo + i, "gold.orders", durations[i]);
        history.append(
            List.of(build.withDetails(build.details().withWarehouse(warehouse).withHost(host))));
      }
    }
  }
}
