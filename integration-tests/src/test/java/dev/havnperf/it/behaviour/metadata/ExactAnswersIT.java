package dev.havnperf.it.behaviour.metadata;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The cases that random steps reach too rarely. Each test has relations of its own. */
class ExactAnswersIT {
  @TempDir static Path history;
  private static Twins twins;
  private static CatalogReads reads;

  @BeforeAll
  static void open() throws SQLException {
    twins = new Twins(history, 2);
    twins.execute(0, "ATTACH ':memory:' AS lake", "CREATE TABLE orders (id INT, note TEXT)");
    reads = new CatalogReads(twins.recorded(0));
  }

  @AfterAll
  static void close() throws SQLException {
    twins.close();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        """
        SELECT table_catalog, table_schema, table_name, table_type, table_comment
        FROM information_schema.tables WHERE table_name = 'orders' AND table_type = 'BASE TABLE'""",
        """
        select column_name, ordinal_position, column_default, is_nullable, data_type,
          character_maximum_length, numeric_precision, numeric_precision_radix, numeric_scale
        from system.information_schema.columns
        where lower(table_name) = lower('Orders') order by ordinal_position;""",
        "SELECT 1 FROM information_schema.columns WHERE table_name = 'orders' LIMIT 1",
        "SELECT COUNT(1) AS n FROM information_schema.tables WHERE table_name = 'absent'",
        """
        SELECT catalog_name FROM information_schema.schemata
        WHERE schema_name = 'main' AND catalog_name = current_database()""",
        "/* x */ SELECT schema_name, comment FROM duckdb_tables() WHERE table_name = 'orders'"
      })
  void servesEachDocumentedShape(String sql) throws SQLException {
    assertServed(Step.sql(sql));
  }

  @Test
  void servesAPreparedQueryForEachValueOfItsParameter() throws SQLException {
    KeptStatements kept = new KeptStatements();
    twins.take(
        0, kept.prepare("SELECT data_type FROM information_schema.columns WHERE table_name = ?"));

    assertServed(kept.execute("orders"));
    assertServed(kept.execute("absent"));
  }

  @Test
  void neverServesAFigureThatDmlChanges() {
    Step size = Step.sql("SELECT estimated_size FROM duckdb_tables() WHERE table_name = 'orders'");
    String before = twins.take(0, size);
    twins.execute(0, "INSERT INTO orders VALUES (1, 'a')");

    assertThat(twins.take(0, size)).isNotEqualTo(before);
  }

  @Test
  void describesEveryTypeAsTheDriverDoes() throws SQLException {
    for (String table : List.of("surveyed", "alone")) {
      twins.execute(0, "CREATE TABLE " + table + " AS FROM test_all_types() LIMIT 0");
      assertServed(Step.columns(null, null, table, null));
    }
  }

  @Test
  void aServedResultConvertsFailsAndClosesAsTheDriversDoes() throws SQLException {
    assertServed(
        new Step(
            "misuse a result",
            connection -> {
              Statement statement = connection.createStatement();
              ResultSet rows =
                  statement.executeQuery(
                      "SELECT column_name, ordinal_position, column_default"
                          + " FROM information_schema.columns WHERE table_name = 'orders'");
              List<Object> seen = new ArrayList<>(getInEveryWay(rows, 1));
              rows.next();
              for (int column = 0; column <= 4; column++) {
                seen.addAll(getInEveryWay(rows, column));
              }
              seen.add(attempt(() -> rows.getString("COLUMN_name")));
              seen.add(attempt(() -> rows.getString("absent")));
              seen.add(attempt(rows::getRow));
              seen.add(rows.getStatement() == statement);
              seen.add(statement.getUpdateCount());
              statement.close();
              seen.add(rows.isClosed());
              seen.add(attempt(rows::next));
              return seen;
            }));
  }

  @Test
  void aViewsColumnsMayChangeOnAMereRead() {
    twins.execute(0, "CREATE TABLE base (a INT)", "CREATE VIEW over_base AS FROM base");
    twins.take(0, Step.columns(null, null, "over_base", null));
    twins.execute(0, "ALTER TABLE base ADD b INT");
    twins.take(0, Step.columns(null, null, "over_base", null));
    twins.take(0, Step.sql("FROM over_base"));

    assertThat(twins.take(0, Step.columns(null, null, "over_base", null))).contains("over_base");
  }

  @Test
  void aHitTakesTheSnapshotOfEveryDatabase() throws SQLException {
    twins.execute(0, "CREATE TABLE lake.events (id INT)");
    assertServed(Step.tables(null, null, "orders"));
    twins.execute(0, "BEGIN");
    assertServed(Step.tables(null, null, "orders"));
    twins.execute(1, "INSERT INTO lake.events VALUES (1)", "CREATE TABLE later (id INT)");

    assertThat(twins.take(0, Step.sql("SELECT count(*) FROM lake.events"))).endsWith("[Long 0]");
    assertThat(twins.take(0, Step.tables(null, null, "later"))).doesNotContain("later");
    twins.execute(0, "COMMIT");
    assertThat(twins.take(0, Step.tables(null, null, "later"))).contains("later");
  }

  @Test
  void aConditionalBuildTakesNoSnapshotOfAnotherDatabase() {
    twins.execute(0, "BEGIN", "CREATE TABLE IF NOT EXISTS maybe AS SELECT 1 AS id");
    twins.execute(1, "CREATE TABLE lake.meanwhile (id INT)");

    twins.take(0, Step.tables(null, null, "meanwhile"));
    twins.execute(0, "COMMIT");
  }

  @Test
  void othersSeeDdlOnlyAfterItsCommit() {
    Step lookUp = Step.columns(null, null, "pending", null);
    twins.execute(0, "BEGIN", "CREATE TABLE pending (id INT)");

    assertThat(twins.take(0, lookUp)).contains("pending");
    assertThat(twins.take(1, lookUp)).doesNotContain("pending");
    twins.execute(0, "COMMIT");
    assertThat(twins.take(1, lookUp)).contains("pending");
  }

  @Test
  void theCommitOfAnAbortedTransactionCreatesNothing() {
    Step lookUp = Step.tables(null, null, "doomed");
    twins.take(0, lookUp);
    twins.execute(0, "BEGIN", "CREATE TABLE doomed (id INT NOT NULL)");
    twins.take(0, Step.sql("INSERT INTO doomed VALUES (NULL)"));

    assertThat(twins.take(0, lookUp)).startsWith(Step.FAILED);
    twins.take(0, Step.sql("COMMIT"));
    assertThat(twins.take(0, lookUp)).doesNotContain("doomed");
  }

  @Test
  void theDriversFailedBeginInsideASqlTransactionReachesTheLookUp() {
    twins.execute(1, "BEGIN");
    twins.take(1, Step.doing("auto-commit off", connection -> connection.setAutoCommit(false)));

    assertThat(twins.take(1, Step.tables(null, null, "orders"))).startsWith(Step.FAILED);
    twins.take(1, Step.doing("auto-commit on", connection -> connection.setAutoCommit(true)));
  }

  /** It answers as the bare driver does, and the second time without a read of the catalog. */
  private static void assertServed(Step lookUp) throws SQLException {
    assertThat(twins.take(0, lookUp)).doesNotStartWith(Step.FAILED);
    reads.drain();
    twins.take(0, lookUp);
    assertThat(reads.drain()).isEmpty();
  }

  private static List<String> getInEveryWay(ResultSet rows, int column) {
    return Arrays.asList(
        attempt(() -> rows.getString(column)),
        attempt(() -> rows.getInt(column)),
        attempt(() -> rows.getShort(column)),
        attempt(() -> rows.getDouble(column)),
        attempt(() -> rows.getBoolean(column)),
        attempt(() -> rows.getBigDecimal(column)),
        attempt(() -> rows.getObject(column, String.class)),
        attempt(() -> rows.getObject(column, Long.class)),
        attempt(rows::wasNull));
  }

  private static String attempt(Callable<Object> call) {
    try {
      return String.valueOf(call.call());
    } catch (Exception e) {
      return e.getClass().getSimpleName();
    }
  }
}
