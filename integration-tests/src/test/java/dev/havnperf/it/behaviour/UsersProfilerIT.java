package dev.havnperf.it.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import dev.havnperf.core.history.Build;
import dev.havnperf.it.support.Connections;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import org.duckdb.DuckDBConnection;
import org.duckdb.ProfilerPrintFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The profiler is the application's: it is left as it was found. */
class UsersProfilerIT {
  private static final String BUILD =
      "CREATE OR REPLACE TABLE t AS SELECT range AS n FROM range(10)";
  private static final String SETTINGS =
      "SELECT name || '=' || coalesce(value, '') FROM duckdb_settings() WHERE name LIKE '%profil%'";

  @RegisterExtension final Pipeline pipeline = new Pipeline();

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT 1",
        "PRAGMA enable_profiling = 'no_output'",
        "PRAGMA enable_profiling = 'no_output'; PRAGMA disable_profiling",
        "SET enable_profiling = 'no_output'; SET profiling_mode = 'detailed'",
        "SET profiling_coverage = 'ALL'"
      })
  void settingsAreAsOnTheBareDriver(String setUp) throws SQLException {
    try (Connection bare = Connections.bare("")) {
      Pipeline.run(bare, setUp, BUILD);

      assertThat(pipeline.run(setUp, BUILD).query(SETTINGS))
          .isEqualTo(Pipeline.query(bare, SETTINGS));
    }
    assertThat(pipeline.onlyBuild().planCaptured()).isTrue();
  }

  @Test
  void theUserReadsTheProfileOfTheirOwnStatement() throws SQLException {
    pipeline.run(
        BUILD, "PRAGMA enable_profiling = 'no_output'", "INSERT INTO t SELECT n + 4711 FROM t");

    assertThat(profile()).contains("4711");
    assertThat(pipeline.lastBuild())
        .extracting(Build::planCaptured, Build::rowsOut)
        .containsExactly(true, 20L);
  }

  @Test
  void theUsersOutputFileHoldsTheirStatement() throws SQLException {
    Path output = pipeline.file("profile.json");
    pipeline.run(BUILD, "SET enable_profiling = 'json'", "SET profiling_output = '" + output + "'");
    pipeline.run("INSERT INTO t SELECT n + 4711 FROM t");

    assertThat(output).content().contains("4711");
  }

  @Test
  void isOffAgainAfterAFailureInATransaction() throws SQLException {
    pipeline.run("BEGIN").failing("CREATE TABLE t AS SELECT error('stop')");
    pipeline.run("ROLLBACK");

    assertThat(profile()).contains("disabled");
  }

  @Test
  void switchingItOffBeginsNoTransaction() throws SQLException {
    Connection connection = pipeline.onFile("havn.mirror=false");
    connection.setAutoCommit(false);
    pipeline.failing("CREATE TABLE t AS SELECT error('stop')");
    connection.rollback();
    try (Connection other = Connections.open(pipeline.warehouse(), "havn.mirror=false")) {
      Pipeline.run(other, BUILD);
    }

    assertThat(pipeline.query("SELECT count(*) FROM t")).containsExactly("10");
    assertThat(profile()).contains("disabled");
  }

  private String profile() throws SQLException {
    return pipeline
        .connection()
        .unwrap(DuckDBConnection.class)
        .getProfilingInformation(ProfilerPrintFormat.JSON);
  }
}
