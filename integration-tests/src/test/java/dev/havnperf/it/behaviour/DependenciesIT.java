package dev.havnperf.it.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.havnperf.core.history.Build;
import dev.havnperf.core.history.RelationRead;
import dev.havnperf.core.history.Upstream;
import dev.havnperf.it.support.Connections;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What a build read, and when each relation was last read by anything. */
class DependenciesIT {
  @RegisterExtension final Pipeline pipeline = new Pipeline();

  @Test
  void upstreamsAreTheViewsAndTheTablesBehindThemAsTheyThenWere() throws SQLException {
    pipeline.onFile("havn.enabled=false");
    pipeline
        .withSource(10)
        .run("CREATE VIEW v AS FROM src", "CREATE TABLE dim AS SELECT 1 AS id")
        .closeAll();
    pipeline.onFile("havn.mirror=false");
    pipeline.run(
        "CREATE TABLE t AS WITH c AS (FROM v) SELECT * FROM c JOIN dim USING (id)",
        "CREATE OR REPLACE VIEW v AS FROM dim",
        "CREATE OR REPLACE TABLE t AS FROM v");
    List<Build> builds = pipeline.builds();

    assertThat(builds.get(0).upstreams())
        .extracting(Upstream::name, Upstream::kind, Upstream::direct, Upstream::rows)
        .containsExactlyInAnyOrder(
            tuple("main.v", Upstream.Kind.VIEW, true, null),
            tuple("main.dim", Upstream.Kind.TABLE, true, 1L),
            tuple("main.src", Upstream.Kind.TABLE, false, 10L));
    assertThat(builds.get(0).upstreams().get(0).viewSql()).contains("FROM src");
    assertThat(builds.get(0).rowsIn()).isEqualTo(11);
    assertThat(builds.get(2).upstreams())
        .extracting(Upstream::name)
        .containsExactly("main.v", "main.dim");
  }

  @Test
  void anUpstreamsSizeFollowsLoadsAndWhatOthersDidToTheFile() throws SQLException {
    String build = "CREATE OR REPLACE TABLE t AS FROM v WHERE id = 1";
    pipeline.onFile("havn.mirror=false");
    pipeline.withSource(10).run("CREATE VIEW v AS FROM src", build);
    try (PreparedStatement load =
        pipeline.connection().prepareStatement("INSERT INTO src VALUES (7, NULL), (8, NULL)")) {
      load.addBatch();
      load.addBatch();
      load.executeBatch();
    }
    pipeline.run(build).closeAll();
    try (Connection bare = Connections.bare(pipeline.warehouse())) {
      Pipeline.run(
          bare, "INSERT INTO src FROM src", "CREATE OR REPLACE VIEW v AS SELECT id FROM src");
    }
    pipeline.onFile("havn.mirror=false");
    List<Build> builds = pipeline.run(build).builds();

    assertThat(builds.subList(1, 4)).extracting(Build::rowsIn).containsExactly(10L, 14L, 28L);
    assertThat(builds.get(3).upstreams().get(0).viewSql()).contains("SELECT id FROM");
  }

  @Test
  void aNewRunReadsTheCatalogAgain() throws SQLException {
    String build = "/* havn: run=%d */ CREATE OR REPLACE TABLE t AS FROM src WHERE id = 1";
    pipeline.withSource(10).run(build.formatted(1));
    try (DuckDBAppender appender =
        pipeline.connection().unwrap(DuckDBConnection.class).createAppender("src")) {
      appender.beginRow().append(11).appendNull().endRow();
    }

    assertThat(pipeline.run(build.formatted(2)).builds())
        .extracting(Build::rowsIn)
        .containsExactly(10L, 11L);
  }

  @Test
  void filesAreUpstreams() throws Exception {
    Path file = Files.writeString(pipeline.file("in_2024-05-06.csv"), "n\n1\n2\n");
    Build build = pipeline.run("CREATE TABLE t AS FROM read_csv('" + file + "')").onlyBuild();

    assertThat(build.upstreams())
        .containsExactly(
            new Upstream(pipeline.file("in_*.csv").toString(), Upstream.Kind.FILE, true, 2L, null));
  }

  @Test
  void thePlanShowsATableThatAMacroHides() throws SQLException {
    pipeline.withSource(10).run("CREATE MACRO m() AS TABLE FROM src", "CREATE TABLE t AS FROM m()");

    assertThat(pipeline.onlyBuild().upstreams())
        .extracting(Upstream::name)
        .containsExactly("main.src");
  }

  @Test
  void aConnectionThatBuildsNothingNotesItsReadsWhereAHistoryExists() throws SQLException {
    pipeline.onFile("havn.mirror=false");
    pipeline.withSource(1).query("FROM src");
    pipeline.closeAll();
    assertThat(pipeline.history()).doesNotExist();

    pipeline.onFile("havn.mirror=false");
    pipeline.run("CREATE TABLE wanted AS SELECT 1", "CREATE TABLE unused AS SELECT 1").closeAll();
    Connection reader = pipeline.onFile("access_mode=READ_ONLY");
    Instant before = Instant.now();
    try (PreparedStatement statement =
        reader.prepareStatement("SELECT * FROM Wanted, information_schema.tables")) {
      statement.executeQuery().close();
    }
    pipeline.closeAll();

    assertThat(pipeline.saved(RelationRead.class))
        .extracting(RelationRead::id)
        .containsExactly("main.wanted");
    assertThat(pipeline.saved(RelationRead.class).get(0).at()).isAfter(before);
  }
}
