package dev.havnperf.analyzer.compare;

import static java.util.Arrays.asList;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.havnperf.analyzer.compare.Comparison.ColumnMatch;
import dev.havnperf.analyzer.compare.Comparison.Mismatch;
import dev.havnperf.analyzer.compare.Comparison.SchemaDifference;
import dev.havnperf.analyzer.store.UnusableInputException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ComparerTest {
  @TempDir Path dir;
  private final List<String> progress = new ArrayList<>();

  @Test
  void countsDuplicatesAndTakesNullsAsEqual() throws Exception {
    tables(
        "FROM (VALUES (1, 'x'), (1, 'x'), (1, 'x'), (2, NULL), (NULL, NULL), (3, 'y')) t(id, v)",
        "FROM (VALUES (1, 'x'), (2, NULL), (NULL, NULL), (4, NULL), (4, NULL)) t(id, v)");

    Comparison result = compare(request().build());

    assertThat(result.same()).isFalse();
    assertThat(result.inBoth()).isEqualTo(3);
    assertThat(result.a())
        .isEqualTo(
            new Comparison.Side("a", 6, 2, 3, List.of(List.of("1", "x"), List.of("3", "y"))));
    assertThat(result.b()).isEqualTo(new Comparison.Side("b", 5, 1, 2, List.of(asList("4", null))));
  }

  @Test
  void aKeyShowsWhichColumnsChanged() throws Exception {
    tables(
        "FROM (VALUES (1, 'x', 10), (2, 'y', 20), (10, NULL, 30), (NULL, 'n', 0), (5, '', 0)) t(id, v, n)",
        "FROM (VALUES (1, 'x', 10), (2, 'Y', 20), (10, 'z', 30), (NULL, 'n', 1), (6, '', 0)) t(id, v, n)");

    Comparison result = compare(request().key(List.of("ID")).build());

    assertThat(result.inBoth()).isEqualTo(1);
    assertThat(result.changed()).isEqualTo(3);
    assertThat(result.a().examples()).containsExactly(List.of("5", "", "0"));
    assertThat(result.b().onlyHere()).isEqualTo(1);
    assertThat(result.columns())
        .containsExactly(
            new ColumnMatch(
                "v",
                2,
                2,
                List.of(
                    new Mismatch(List.of("2"), "y", "Y"), new Mismatch(List.of("10"), null, "z"))),
            new ColumnMatch("n", 3, 1, List.of(new Mismatch(asList((String) null), "0", "1"))));
  }

  @Test
  void aRepeatedKeyDoesNotMultiplyRows() throws Exception {
    tables(
        "FROM (VALUES (1, 'a'), (1, 'b'), (1, 'c'), (1, 'c')) t(id, v)",
        "FROM (VALUES (1, 'b'), (1, 'z')) t(id, v)");

    Comparison result = compare(request().key(List.of("id")).build());

    assertThat(List.of(result.inBoth(), result.changed(), result.a().onlyHere()))
        .containsExactly(1L, 1L, 2L);
    assertThat(List.of(result.a().duplicates(), result.b().duplicates())).containsExactly(3L, 1L);
  }

  @Test
  void toleranceAppliesWithAndWithoutAKey() throws Exception {
    tables(
        "SELECT id, x::DOUBLE AS x, d FROM (VALUES (1, '1', 1.10), (2, 'nan', 2.00), (3, NULL, 0), (4, 'inf', 0), (5, '0', 0)) t(id, x, d)",
        "SELECT id, x::DOUBLE AS x, d FROM (VALUES (1, '1.001', 1.11), (2, 'nan', 2.01), (3, '0', 0), (4, 'inf', 0.01), (5, 'nan', 0)) t(id, x, d)");

    Comparison keyed = compare(request().tolerance(0.01).key(List.of("id")).build());
    Comparison unkeyed = compare(request().tolerance(0.01).build());

    assertThat(List.of(keyed.inBoth(), keyed.changed())).containsExactly(3L, 2L);
    assertThat(List.of(unkeyed.inBoth(), unkeyed.a().onlyHere(), unkeyed.b().onlyHere()))
        .containsExactly(3L, 2L, 2L);
    assertThat(compare(request().build()).inBoth()).isZero();
  }

  @Test
  void toleranceKeepsLargeIntegersExactAndSurvivesOverflow() throws Exception {
    tables(
        "FROM (VALUES (1, 9007199254740992000), (2, 9223372036854775807), (3, 5)) t(id, n)",
        "FROM (VALUES (1, 9007199254740992002), (2, -9223372036854775807), (3, 6)) t(id, n)");

    Comparison result = compare(request().tolerance(1.0).key(List.of("id")).build());

    assertThat(List.of(result.inBoth(), result.changed())).containsExactly(1L, 2L);
  }

  @Test
  void reportsSchemaDifferencesAndStillComparesTheRest() throws Exception {
    tables(
        "SELECT 1 AS id, 2.5 AS n, DATE '2024-01-02' AS d, 7 AS t, 'x' AS gone",
        "SELECT 2.5::DOUBLE AS N, 1::BIGINT AS id, TIMESTAMP '2024-01-02' AS d, '7' AS t, 0 AS added");

    Comparison result = compare(request().build());

    assertThat(result.same()).isFalse();
    assertThat(result.inBoth()).isEqualTo(1);
    assertThat(result.columnOrderDiffers()).isTrue();
    assertThat(result.schemaDifferences())
        .hasSize(6)
        .contains(
            new SchemaDifference("id", "INTEGER", "BIGINT"),
            new SchemaDifference("gone", "VARCHAR", null),
            new SchemaDifference("added", null, "INTEGER"));
  }

  @Test
  void sidesWithNoColumnInCommonDiffer() throws Exception {
    tables("SELECT 1 AS x", "SELECT 1 AS y");

    assertThat(compare(request().build()).a().onlyHere()).isEqualTo(1);
  }

  @Test
  void aCollationHidesNoDifference() throws Exception {
    sql(
        "CREATE TABLE a (v VARCHAR COLLATE NOCASE); INSERT INTO a VALUES ('x');"
            + "CREATE TABLE b (v VARCHAR COLLATE NOCASE); INSERT INTO b VALUES ('X')");

    assertThat(compare(request().build()).same()).isFalse();
  }

  @Test
  void everyTypeCanBeCompared() throws Exception {
    tables("FROM test_all_types()", "FROM test_all_types()");
    sql("CREATE TABLE c AS FROM b WHERE bool");

    assertThat(compare(request().build()).same()).isTrue();
    Comparison fewer =
        compare(request().b(operand("c")).key(List.of("int")).tolerance(1.0).build());
    assertThat(fewer.a().examples()).hasSize(2);
  }

  @Test
  void emptyTablesAreTheSame() throws Exception {
    tables("SELECT 1 AS id WHERE false", "SELECT 1 AS id WHERE false");

    assertThat(compare(request().key(List.of("id")).build()).same()).isTrue();
    assertThat(compare(request().examples(0).build()).same()).isTrue();
  }

  @Test
  void namesStayTextAndTheWarehouseStaysUntouched() throws Exception {
    Path file = dir.resolve("it's ø.parquet");
    sql(
        """
        CREATE SCHEMA gold;
        CREATE TABLE gold."o'; DROP" AS SELECT 1 AS "a""b", 2 AS "select";
        COPY gold."o'; DROP" TO '%s'
        """
            .formatted(file.toString().replace("'", "''")));
    byte[] before = Files.readAllBytes(warehouse());

    Comparison result =
        compare(
            request()
                .a(operand("gold.\"o'; DROP\""))
                .b(operand(file.toString()))
                .key(List.of("a\"b"))
                .build());

    assertThat(result.same()).isTrue();
    assertThat(warehouse()).hasBinaryContent(before);
  }

  @Test
  void comparesParquetFoldersLargerThanMemory() throws Exception {
    // Each side is 160 MB once read.
    String rows =
        "SELECT i AS id, repeat(i::VARCHAR, 40) AS v, i % 2 AS part FROM range(700000) t(i)";
    sql("COPY (%s) TO '%s/a' (FORMAT parquet, PARTITION_BY part)".formatted(rows, dir));
    sql("COPY (%s WHERE i <> 7) TO '%s/b.parquet'".formatted(rows, dir));

    Comparison result =
        compare(
            request()
                .warehouse(null)
                .a(operand("a/"))
                .b(operand("b*.parquet"))
                .key(List.of("id"))
                .memoryLimit("128MB")
                .build());

    assertThat(List.of(result.inBoth(), result.a().onlyHere())).containsExactly(699_999L, 1L);
  }

  @Test
  void theFolderThatAFileLiesInIsNoColumn() throws Exception {
    sql(
        "COPY (SELECT 7 AS id, version FROM range(2) t(version)) TO '%s/out' (FORMAT parquet, PARTITION_BY version)"
            .formatted(dir));

    Comparison result =
        compare(
            request()
                .warehouse(null)
                .a(operand("out/version=0/"))
                .b(operand("out/version=1/data_0.parquet"))
                .build());

    assertThat(result.same()).isTrue();
  }

  @Test
  void rowsTooWideToSpillAreComparedInPasses() throws Exception {
    String rows = "SELECT i AS id, repeat(md5(i::VARCHAR), 200) AS v FROM range(40000) t(i)";
    sql("CREATE VIEW a AS %1$s; CREATE VIEW b AS %1$s WHERE i %% 1000 <> 7".formatted(rows));

    Comparison result = compare(request().memoryLimit("80MB").build());

    assertThat(progress).singleElement().asString().contains("16 passes");
    assertThat(List.of(result.inBoth(), result.a().onlyHere())).containsExactly(39_960L, 40L);
  }

  @Test
  void unusableInputIsNamed() throws Exception {
    tables("SELECT 1 AS id", "SELECT 1 AS id");

    assertThatThrownBy(() -> compare(request().key(List.of("nope")).build()))
        .isInstanceOf(UnusableInputException.class)
        .hasMessageContainingAll("'nope'", "choose from id");
    assertThatThrownBy(() -> compare(request().b(operand("missing")).build()))
        .isInstanceOf(UnusableInputException.class)
        .hasMessageContaining("cannot read missing")
        .hasMessageNotContaining("\n");
  }

  private CompareRequestBuilder request() {
    return CompareRequestBuilder.builder()
        .warehouse(warehouse())
        .a(operand("a"))
        .b(operand("b"))
        .examples(5);
  }

  private Operand operand(String name) {
    return new Operand(name, dir);
  }

  private Comparison compare(CompareRequest request) {
    return Comparer.compare(request, progress::add);
  }

  private void tables(String a, String b) throws SQLException {
    sql("CREATE TABLE a AS " + a + "; CREATE TABLE b AS " + b);
  }

  private void sql(String script) throws SQLException {
    try (Connection connection = DriverManager.getConnection("jdbc:duckdb:" + warehouse());
        Statement statement = connection.createStatement()) {
      statement.execute(script);
    }
  }

  private Path warehouse() {
    return dir.resolve("shop.duckdb");
  }
}
