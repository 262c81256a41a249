package dev.havnperf.it.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.havnperf.core.history.Build;
import dev.havnperf.core.history.Upstream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/**
 * A build gets the name of the relation that DuckDB really wrote, unless the user gives another.
 */
class NamesIT {
  @RegisterExtension final Pipeline pipeline = new Pipeline();

  @Test
  void resolvesAsDuckDbDoes() throws SQLException {
    pipeline.run(
        "CREATE SCHEMA Gold; CREATE SCHEMA silver; ATTACH ':memory:' AS Other",
        "CREATE TABLE GOLD.\"Order Lines\" AS SELECT 1 AS n",
        "CREATE TABLE memory.silver.\"Straße\" AS SELECT 1 AS n",
        "CREATE TABLE other.t AS SELECT 1 AS n",
        "USE gold",
        "CREATE TABLE a AS SELECT 1 AS n",
        "SET search_path = 'gold,silver'",
        "INSERT INTO Straße SELECT * FROM a",
        "USE other",
        "CREATE TABLE 注文 AS SELECT 1 AS n",
        "USE memory.main");
    pipeline.connection().setSchema("silver");
    pipeline.run("CREATE TABLE b AS SELECT 1 AS n");

    assertThat(pipeline.models())
        .containsExactly(
            "gold.order lines",
            "silver.straße",
            "other.main.t",
            "gold.a",
            "silver.straße",
            "other.main.注文",
            "silver.b");
  }

  @Test
  void aTemporaryTableHidesAPermanentOne() throws SQLException {
    pipeline
        .withSource(1)
        .run(
            "CREATE TABLE t (id INT)",
            "CREATE TEMP TABLE t (id INT)",
            "INSERT INTO t SELECT id FROM src");

    assertThat(pipeline.models()).containsExactly("temp.t");
  }

  @Test
  void aCommentOverridesTheGuess() throws SQLException {
    Build build =
        pipeline.run("/* havn: model=Gold.Orders */ CREATE TABLE x17 AS SELECT 1").onlyBuild();

    assertThat(build.modelPath()).isEqualTo("gold.orders");
    assertThat(build.details().relation()).isEqualTo("main.x17");
  }

  @Test
  void honoursAliasesExclusionsAndTheWarehousesName() throws Exception {
    Path config =
        Files.writeString(
            pipeline.file("settings.yml"),
            """
            performance:
              warehouse: nightly
              model_aliases: {"main.orders_*": main.orders}
              exclude_models: ["main.scratch*"]
            """);
    pipeline.inMemory("havn.config=" + config);
    pipeline.run(
        "CREATE TABLE orders_20240101 AS SELECT 1 AS n",
        "CREATE TABLE scratch_1 AS SELECT 1 AS n",
        "CREATE TABLE report AS FROM orders_20240101");

    assertThat(pipeline.builds())
        .extracting(Build::modelPath, build -> build.details().warehouse())
        .containsExactly(tuple("main.orders", "nightly"), tuple("main.report", "nightly"));
    assertThat(pipeline.lastBuild().upstreams())
        .extracting(Upstream::name)
        .containsExactly("main.orders");
  }

  @Test
  void collapsesDatesAndUuidsInPaths() throws SQLException {
    for (String name :
        List.of("a_20240131T0215.csv", "a_" + UUID.randomUUID() + ".csv", "a_1234.csv")) {
      pipeline.run("COPY (SELECT 1) TO '" + pipeline.file(name) + "'");
    }

    assertThat(pipeline.models())
        .map(path -> path.substring(path.lastIndexOf("a_")))
        .containsExactly("a_*.csv", "a_*.csv", "a_1234.csv");
  }

  @Test
  void aTablePutAsideKeepsItsBuild() throws SQLException {
    pipeline.run("CREATE TABLE t AS SELECT 1", "ALTER TABLE t RENAME TO t_backup");

    assertThat(pipeline.models()).containsExactly("main.t");
  }
}
