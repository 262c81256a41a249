package dev.havnperf.it.advice;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import dev.havnperf.it.support.Connections;
import dev.havnperf.it.support.Jars;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBFunctions;

/**
 * A scenario at one size in a folder of its own. Comments divide the scenario's SQL into sections,
 * of which it needs only {@code models}:
 *
 * <ul>
 *   <li>{@code sources}: once, not recorded
 *   <li>{@code setup}: once
 *   <li>{@code load}: before each run
 *   <li>{@code models}, {@code near misses} and {@code readers}: a run
 *   <li>{@code followed}: what takes the place of {@code models}; by default the advice's SQL
 *   <li>{@code result}: the rows to compare; by default the model's
 * </ul>
 */
public final class Pipeline {
  private final Scenario scenario;
  private final Path folder;
  private final int rows;
  private final Map<String, String> sections = new HashMap<>();

  /** How long a run took, and a digest of the rows that it left. */
  public record Rerun(long nanos, String rows) {}

  public Pipeline(Scenario scenario, Path parent, int rows) {
    this.scenario = scenario;
    this.folder = parent.resolve(scenario.toString()).toAbsolutePath();
    this.rows = rows;
    Path file =
        Jars.projectRoot().resolve("integration-tests/src/test/advice/" + scenario + ".sql");
    try {
      for (String section : Files.readString(file).split("(?m)^-- ", -1)) {
        String[] parts = section.split("\n", 2);
        sections.put(parts[0], parts[parts.length - 1].strip());
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Records scenarios with their near misses: {@code ROWS SCENARIO…}, in the working folder. */
  public static void main(String[] arguments) throws Exception {
    for (int i = 1; i < arguments.length; i++) {
      new Pipeline(Scenario.valueOf(arguments[i]), Path.of(""), Integer.parseInt(arguments[0]))
          .record(true);
    }
  }

  public Path warehouse() {
    return folder.resolve(scenario + ".duckdb");
  }

  /** Runs it through the driver, opening the warehouse anew for each run as a nightly job does. */
  public void record(boolean withNearMisses) throws IOException, SQLException {
    Files.createDirectories(folder);
    try (Connection bare = Connections.bare(warehouse())) {
      execute(bare, sql("sources", 0));
    }
    for (int run = 1; run <= scenario.runs(); run++) {
      try (Connection recorded =
          Connections.open(warehouse(), "havn.run_id=run-" + run, "havn.mirror=false")) {
        prepare(recorded, run);
        execute(recorded, run == 1 ? sql("setup", run) : "");
        execute(recorded, sql("models", run));
        execute(recorded, withNearMisses ? sql("near misses", run) : "");
        execute(recorded, sql("readers", run));
      }
    }
  }

  /** The next run, on a copy of the warehouse. */
  public Rerun asItWas() throws IOException, SQLException {
    return rerun(sql("models", scenario.runs() + 1));
  }

  /** The next run with the advice followed, on a copy of the warehouse. */
  public Rerun following(String adviceSql) throws IOException, SQLException {
    String followed = sql("followed", scenario.runs() + 1);
    return rerun(
        followed.isEmpty()
            ? adviceSql
            : followed
                .replace("${models}", sql("models", scenario.runs() + 1))
                .replace("${advice}", adviceSql));
  }

  /** The first column of what a script's last query gives. */
  List<String> query(String script) throws SQLException {
    return Connections.column(warehouse(), script, "access_mode=READ_ONLY");
  }

  private Rerun rerun(String statements) throws IOException, SQLException {
    Path copy = Files.copy(warehouse(), folder.resolve("copy.duckdb"), REPLACE_EXISTING);
    try (Connection bare = Connections.bare(copy);
        Statement statement = bare.createStatement()) {
      prepare(bare, scenario.runs() + 1);
      long start = System.nanoTime();
      execute(bare, statements);
      long nanos = System.nanoTime() - start;
      String result = sections.getOrDefault("result", "FROM " + scenario.model());
      try (ResultSet digest =
          statement.executeQuery("SELECT count(*), sum(hash(r)) FROM (" + result + ") r")) {
        digest.next();
        return new Rerun(nanos, digest.getString(1) + " rows, " + digest.getString(2));
      }
    } finally {
      Files.delete(copy);
    }
  }

  private void prepare(Connection connection, int run) throws SQLException {
    if (scenario == Scenario.UDF_HOT_PATH) {
      Shout.register(connection);
    }
    execute(connection, sql("load", run));
  }

  private String sql(String section, int run) {
    return sections
        .getOrDefault(section, "")
        .replace("${rows}", rows + "::BIGINT")
        .replace("${run}", String.valueOf(run))
        .replace("${memory}", 40 + rows / 40_000 + "MB")
        .replace("${folder}", folder.toString().replace('\\', '/').replace("'", "''"));
  }

  private static void execute(Connection connection, String script) throws SQLException {
    if (!script.isEmpty()) {
      try (Statement statement = connection.createStatement()) {
        statement.execute(script);
      }
    }
  }

  /** A class of its own, because DuckDB 1.4 has no Java functions to link to. */
  private static final class Shout {
    static void register(Connection connection) throws SQLException {
      Function<String, String> shout = text -> String.valueOf(text).toUpperCase(Locale.ROOT);
      DuckDBFunctions.scalarFunction()
          .withName("shout")
          .withParameter(String.class)
          .withReturnType(String.class)
          .withFunction(shout)
          .register(connection.unwrap(DuckDBConnection.class));
    }
  }
}
