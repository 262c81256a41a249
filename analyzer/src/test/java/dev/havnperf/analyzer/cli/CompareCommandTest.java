package dev.havnperf.analyzer.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.havnperf.analyzer.store.Builds;
import dev.havnperf.analyzer.store.TestHistory;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CompareCommandTest {
  @TempDir static Path folder;

  @BeforeAll
  static void buildAModelAndItsRewrite() throws SQLException {
    try (Connection connection =
            DriverManager.getConnection("jdbc:duckdb:" + folder.resolve(Builds.WAREHOUSE));
        Statement statement = connection.createStatement()) {
      statement.execute(
          """
          CREATE TABLE orders AS SELECT range AS id, 'secret' AS note, 1.25::DOUBLE AS amount FROM range(100);
          CREATE TABLE rewrite AS SELECT * REPLACE (if(id = 7, 1.251, amount) AS amount) FROM orders;
          COPY orders TO '%s'
          """
              .formatted(folder.resolve("orders.parquet")));
    }
    TestHistory.of(
            folder,
            List.of(
                Builds.hoursAgo(2, "main.orders", 8_000),
                Builds.hoursAgo(1, "main.rewrite", 2_000)))
        .close();
  }

  @Test
  void aDifferenceExitsWithOneAndShowsExamplesAndBuildTimes() {
    Cli.Result result = Cli.in(folder).run("compare", "orders", "main.rewrite", "--key", "id");

    assertThat(result.exitCode()).isEqualTo(1);
    assertThat(result.out()).contains("amount", "1.251", "8.0 s", "2.0 s");
  }

  @Test
  void withinTheToleranceTheyAreTheSame() {
    Cli.Result result =
        Cli.in(folder).run("compare", "orders", "rewrite", "--tolerance", "0.01", "--json");

    JsonNode report = result.json();
    assertThat(result.exitCode()).isZero();
    assertThat(report.get("in_both").asInt()).isEqualTo(100);
    assertThat(report.get("build_times").findValuesAsText("last_ms"))
        .containsExactly("8000", "2000");
  }

  @Test
  void withoutExamplesNoDataIsPrinted() {
    Cli.Result result =
        Cli.in(folder).run("compare", "orders.parquet", "rewrite", "--examples", "0");

    assertThat(result.exitCode()).isEqualTo(1);
    assertThat(result.out()).doesNotContain("secret", "1.25");
  }

  @Test
  void whatCannotBeComparedExitsWithTwo() {
    Cli cli = Cli.in(folder);

    assertThat(cli.run("compare", "orders", "rewirte").refusal()).contains("rewirte");
    assertThat(cli.run("compare", "orders", "rewrite", "--key", "nr").refusal()).contains("nr");
    assertThat(cli.run("compare", "orders", "rewrite", "--tolerance", "-1").refusal())
        .contains("--tolerance");
  }
}
