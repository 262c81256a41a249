package dev.havnperf.analyzer.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Clock;
import java.time.LocalDateTime;
import java.time.ZoneId;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A warehouse with only the three tables that havn writes, and no history folder. */
class HavnWarehouseTest {
  private static final String AS_HAVN_LEAVES_IT =
      """
      CREATE SCHEMA _havn;
      CREATE TABLE _havn.model_perf (
        id VARCHAR NOT NULL, model_path VARCHAR NOT NULL, pipeline_run_id VARCHAR,
        status VARCHAR NOT NULL, materialized VARCHAR, strategy VARCHAR, full_refresh BOOLEAN,
        started_at TIMESTAMP, finished_at TIMESTAMP, duration_ms BIGINT, rows_before BIGINT,
        rows_out BIGINT, rows_produced BIGINT, rows_in BIGINT, rows_scanned BIGINT,
        peak_memory_bytes BIGINT, spill_bytes BIGINT, bytes_read BIGINT, bytes_written BIGINT,
        cpu_time_ms DOUBLE, plan_captured BOOLEAN DEFAULT false, plan JSON, top_operators JSON,
        error VARCHAR);
      CREATE TABLE _havn.perf_regressions (
        id VARCHAR NOT NULL, model_path VARCHAR NOT NULL, pipeline_run_id VARCHAR, perf_id VARCHAR,
        baseline_perf_id VARCHAR, detected_at TIMESTAMP, metric VARCHAR, current_value DOUBLE,
        baseline_median DOUBLE, baseline_mad DOUBLE, robust_z DOUBLE, ratio DOUBLE,
        normalized BOOLEAN, message VARCHAR, plan_diff JSON, alerted BOOLEAN DEFAULT false);
      CREATE TABLE _havn.perf_advice_state (
        model_path VARCHAR NOT NULL, rule VARCHAR NOT NULL, status VARCHAR NOT NULL,
        until TIMESTAMP, note VARCHAR, updated_by VARCHAR, updated_at TIMESTAMP);

      INSERT INTO _havn.model_perf BY NAME
      SELECT 'build-' || n AS id, 'gold.orders' AS model_path, 'run-' || n AS pipeline_run_id,
        'success' AS status, 'table' AS materialized, true AS full_refresh,
        if(n = 1, 9000, 1000) AS duration_ms, getvariable('now') - to_days(n) AS finished_at,
        finished_at - to_milliseconds(duration_ms) AS started_at, 500 AS rows_out,
        true AS plan_captured,
        {operator: 'SEQ_SCAN', "table": 'raw.orders', actual_rows: 500,
         actual_time_ms: duration_ms}::JSON AS plan
      FROM (SELECT range::INTEGER AS n FROM range(1, 7));
      INSERT INTO _havn.perf_regressions VALUES ('found-by-havn', 'gold.orders', 'run-1', 'build-1',
        'build-2', getvariable('now') - to_days(1), 'duration_ms', 9000, 1000, 0, 160, 9, true,
        'gold.orders took 9.0s', NULL, true);
      INSERT INTO _havn.perf_advice_state
      VALUES ('gold.orders', 'distinct_large', 'dismissed', NULL, 'known', NULL, getvariable('now'));
      """;

  @TempDir Path folder;
  private Path warehouse;
  private Cli cli;

  @BeforeEach
  void letHavnWrite() throws SQLException {
    warehouse = folder.resolve("warehouse.duckdb");
    // The recorder, which one test uses, keeps to the real time.
    cli = Cli.in(folder).at(Clock.system(ZoneId.systemDefault()));
    execute(
        "jdbc:duckdb:",
        "SET VARIABLE now = TIMESTAMP '%s';".formatted(LocalDateTime.now(cli.clock()))
            + AS_HAVN_LEAVES_IT);
  }

  @Test
  void opensAsItIsAndStaysSo() throws IOException {
    byte[] before = Files.readAllBytes(warehouse);

    assertShowsHavnsHistory();

    assertThat(warehouse).hasBinaryContent(before);
    assertThat(folder.toFile().list()).containsExactly("warehouse.duckdb");
  }

  @Test
  void aDecisionNeedsAnImportAndSaysSo() {
    assertThat(cli.run("gold.orders", "--accept").refusal()).contains("havn-perf import");

    cli.run("import", "warehouse.duckdb").text();

    cli.run("gold.orders", "--accept").text();
  }

  @Test
  void anImportOutlivesTheWarehouseAndIsNotDoubled() throws IOException {
    cli.run("import", "warehouse.duckdb").text();
    JsonNode again = cli.run("import", "warehouse.duckdb", "--json").json();
    Files.delete(warehouse);

    assertThat(again.at("/imports/0/builds").asInt()).isZero();
    assertShowsHavnsHistory();
    cli.run("export", "csv").text();
    assertThat(folder.resolve("havn-export/perf_advice_state.csv"))
        .content()
        .contains("gold.orders,distinct_large,dismissed,,known");
  }

  @Test
  void recordingIntoItKeepsItsRowsAndTheAnalyzerAsksForAnImport() throws SQLException {
    execute("jdbc:havn:duckdb:", "CREATE TABLE first AS SELECT 1");
    assertThat(cli.run().err()).contains("6 build(s) that havn recorded", "havn-perf import");

    cli.run("import", "warehouse.duckdb").text();
    execute("jdbc:havn:duckdb:", "CREATE TABLE second AS SELECT 1");

    assertThat(cli.run().err()).isEmpty();
    assertShowsHavnsHistory();
    assertThat(rowsIn("model_perf")).isEqualTo(8);
    assertThat(rowsIn("perf_regressions")).isEqualTo(1);
    assertThat(rowsIn("perf_advice_state")).isEqualTo(1);
  }

  @Test
  void aFileWithoutHistoryIsRefusedAndLeavesNoFolder() throws SQLException, IOException {
    execute("jdbc:duckdb:", "DROP SCHEMA _havn CASCADE");
    Files.writeString(folder.resolve("notes.txt"), "no database");

    assertThat(cli.run("import", "warehouse.duckdb").refusal()).contains("has no builds");
    assertThat(cli.run("import", "notes.txt").refusal()).contains("notes.txt", "DuckDB database");
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("warehouse.duckdb", "notes.txt");
  }

  private void assertShowsHavnsHistory() {
    JsonNode model = cli.run("gold.orders", "--json").json();
    assertThat(model.get("history")).hasSize(6);
    assertThat(model.at("/plan/table").asText()).isEqualTo("raw.orders");
    assertThat(model.get("regressions").findValuesAsText("id")).containsExactly("found-by-havn");
  }

  private void execute(String urlPrefix, String script) throws SQLException {
    try (Connection connection = DriverManager.getConnection(urlPrefix + warehouse);
        Statement statement = connection.createStatement()) {
      statement.execute(script);
    }
  }

  private long rowsIn(String table) throws SQLException {
    try (Connection connection = DriverManager.getConnection("jdbc:duckdb:" + warehouse);
        Statement statement = connection.createStatement();
        ResultSet count = statement.executeQuery("SELECT count(*) FROM _havn." + table)) {
      count.next();
      return count.getLong(1);
    }
  }
}
