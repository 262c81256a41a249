package dev.havnperf.analyzer.regression;

import static org.assertj.core.api.Assertions.assertThat;

import dev.havnperf.analyzer.store.BuildQuery;
import dev.havnperf.analyzer.store.History;
import dev.havnperf.analyzer.store.TestHistory;
import dev.havnperf.core.history.Build;
import dev.havnperf.core.history.Verdict;
import dev.havnperf.core.settings.Setting;
import dev.havnperf.core.settings.Settings;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Clock;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the driver records is enough to tell causes apart. Only the durations are made up. */
class RecordedCausesTest {
  private static final String BUILD =
      "CREATE OR REPLACE TABLE sales AS SELECT max(n), max(name) FROM recent JOIN kinds USING (kind)";

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          data_growth  | INSERT INTO events SELECT i, i % 5 FROM range(400000, 500000) t(i)
          join_fanout  | INSERT INTO kinds FROM kinds, range(3) SELECT kinds.*
          lost_pruning | CREATE OR REPLACE TABLE events AS FROM events ORDER BY hash(id)
          sql_change   | CREATE OR REPLACE VIEW recent AS SELECT id * id AS n, kind FROM events WHERE id >= 370000
          """)
  void aLoadBetweenTwoRunsShowsAsItsCause(String cause, String load) throws SQLException {
    Path warehouse = folder.resolve("w.duckdb");
    run(
        "jdbc:duckdb:" + warehouse,
        """
        CREATE TABLE events AS SELECT i AS id, i % 5 AS kind FROM range(400000) t(i);
        CREATE TABLE kinds AS SELECT i AS kind, 'k' || i AS name FROM range(5) t(i);
        CREATE VIEW recent AS SELECT id AS n, kind FROM events WHERE id >= 370000
        """);
    run("jdbc:havn:duckdb:" + warehouse + ";havn.mirror=false;havn.run_id=usual", BUILD);
    run("jdbc:duckdb:" + warehouse, load);
    run("jdbc:havn:duckdb:" + warehouse + ";havn.mirror=false;havn.run_id=slow", BUILD);

    try (History history = TestHistory.recordedIn(warehouse)) {
      List<Build> builds = history.builds(BuildQuery.all().loadingAll());
      history.append(List.of(timed(builds.get(1), 1000), timed(builds.get(0), 3000)));
      Settings settings = Settings.DEFAULTS.with(Setting.REGRESSION_MIN_HISTORY, 1);
      Findings found = Regressions.judge(history, settings, Clock.systemUTC());

      assertThat(Stream.concat(found.regressions().stream(), found.explained().stream()))
          .extracting(Verdict::cause)
          .containsExactly(cause);
    }
  }

  private static Build timed(Build build, long durationMs) {
    return build
        .withDurationMs(durationMs)
        .withDetails(build.details().withProcessCpuMs((double) durationMs));
  }

  private static void run(String url, String sql) throws SQLException {
    try (Connection connection = DriverManager.getConnection(url);
        Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }
}
