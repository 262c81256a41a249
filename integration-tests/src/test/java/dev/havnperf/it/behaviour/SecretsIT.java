package dev.havnperf.it.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.havnperf.it.support.Connections;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A marker planted wherever users put secrets reaches no file, table or log line. */
class SecretsIT {
  private static final String MARKER = "m4rk3r";

  @RegisterExtension final Pipeline pipeline = new Pipeline();

  @Test
  void noSecretIsStored() throws Exception {
    Properties properties = new Properties();
    properties.setProperty("password", MARKER);
    String url =
        ";custom_user_agent="
            + MARKER
            + ";autoload_known_extensions=false;autoinstall_known_extensions=false";
    pipeline.use(Connections.open(url + ";havn.dir=" + pipeline.history(), properties));
    Path csv = Files.writeString(pipeline.file("in.csv"), "n\n1\n");
    pipeline.run(
        "CREATE SECRET (TYPE http, BEARER_TOKEN '%s'); CREATE TABLE a AS SELECT 1 AS n"
            .formatted(MARKER),
        "SET http_proxy_password = '%s'; CREATE TABLE b AS SELECT 1 AS n".formatted(MARKER),
        "CREATE VIEW v AS SELECT 'host=db password=%s' AS dsn, n FROM '%s'".formatted(MARKER, csv),
        "CREATE TABLE c AS SELECT * FROM v WHERE n::VARCHAR || 'x' <> dsn");
    // Without their extensions these fail before anything is contacted.
    for (String sql :
        List.of(
            "ATTACH 'dbname=x password=%s' AS pg (TYPE no_such_type); CREATE TABLE d AS SELECT 1",
            "CREATE TABLE e AS FROM read_csv('unknown://user:%1$s@localhost/x.csv?signature=%1$s')",
            "COPY a TO 'unknown://localhost/none/x.csv?sig=%s'",
            "CREATE TABLE f AS FROM postgres_scan('host=localhost password=%s', 'public', 't')",
            "CREATE TABLE g AS FROM read_csv('in.csv', access_token := '%s') WHERE syntax error")) {
      pipeline.failing(sql.formatted(MARKER));
    }
    try (PreparedStatement statement =
        pipeline
            .connection()
            .prepareStatement("CREATE TABLE h AS SELECT ?::VARCHAR AS bound FROM a")) {
      statement.setString(1, MARKER);
      statement.execute();
    }
    try (PreparedStatement statement =
        pipeline.connection().prepareStatement("INSERT INTO a SELECT ?::VARCHAR::INT FROM b")) {
      statement.setString(1, MARKER);
      assertThatThrownBy(statement::execute).hasMessageContaining(MARKER);
    }

    assertThat(everythingStored())
        .contains("main.c", "main.e", "main.f", "main.g", "main.h")
        .doesNotContain(MARKER);
  }

  @Test
  void everyLiteralCanBeMasked() throws Exception {
    pipeline.inMemory("havn.mask_literals=true");
    pipeline.run(
        "CREATE TABLE a AS SELECT range AS n, range::VARCHAR AS s FROM range(10)",
        "CREATE VIEW v AS FROM a WHERE s <> '%s'".formatted(MARKER),
        "CREATE TABLE b AS SELECT n + 918273645, s || '%s' FROM v".formatted(MARKER));
    pipeline.failing("CREATE TABLE c AS SELECT (s || '%s')::INT FROM a".formatted(MARKER));

    assertThat(everythingStored())
        .contains("main.b", "Conversion Error")
        .doesNotContain(MARKER, "918273645");
  }

  private String everythingStored() throws SQLException, IOException {
    List<String> texts =
        new ArrayList<>(pipeline.query("SELECT t::VARCHAR FROM _havn.model_perf t"));
    for (String table :
        pipeline.query("SELECT table_name FROM duckdb_tables() WHERE schema_name = '_havn'")) {
      texts.addAll(pipeline.query("SELECT t::VARCHAR FROM _havn." + table + " t"));
    }
    pipeline.closeAll();
    try (Stream<Path> files = Files.walk(pipeline.history())) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        texts.add(file + Files.readString(file));
      }
    }
    texts.addAll(pipeline.log());
    return String.join("\n", texts);
  }
}
