package dev.havnperf.it.differential;

import dev.havnperf.it.support.Connections;
import java.sql.BatchUpdateException;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;

/**
 * Makes seeded random calls on two connections to one database, and prints a line for each with all
 * that the application can see of it. Takes the first seed and the number of seeds.
 */
final class RandomCalls {
  private static final int STEPS = 80;
  private static final List<String> OPTIONS =
      List.of("", "", "", ";jdbc_stream_results=true", ";lock_configuration=true");

  private final int seed;
  private final Random random;
  private final RandomSql sql;
  private final Connection connection;
  private final String label;
  private Statement statement;
  private PreparedStatement prepared;

  /** A result that stays open while other calls are made. */
  private ResultSet held;

  private RandomCalls(int seed, Random random, Connection connection, String label)
      throws SQLException {
    this.seed = seed;
    this.random = random;
    this.sql = new RandomSql(random);
    this.connection = connection;
    this.label = label;
    this.statement = connection.createStatement();
    this.prepared = connection.prepareStatement("SELECT ?");
  }

  public static void main(String[] arguments) throws SQLException {
    int first = Integer.parseInt(arguments[0]);
    for (int seed = first; seed < first + Integer.parseInt(arguments[1]); seed++) {
      String database = "w" + seed + ".duckdb;threads=1" + OPTIONS.get(seed % OPTIONS.size());
      try (Connection one = Connections.open(database);
          Connection two = Connections.open(database)) {
        Random random = new Random(seed);
        RandomCalls main = new RandomCalls(seed, random, one, "one");
        RandomCalls other = new RandomCalls(seed, random, two, "two");
        main.statement.execute(
            """
            CREATE SCHEMA other; CREATE SEQUENCE numbers;
            CREATE TABLE a AS SELECT range AS i, 'a' AS s FROM range(9); CREATE TABLE b AS FROM a
            """);
        for (int step = 0; step < STEPS; step++) {
          (random.nextInt(4) == 0 ? other : main).step();
        }
      }
    }
  }

  private void step() throws SQLException {
    // A statement closes itself when it fails; mostly go on with a new one.
    if (statement.isClosed() && random.nextInt(10) > 0) {
      statement = connection.createStatement();
    }
    int choice = random.nextInt(22);
    if (choice < 9) {
      execute();
    } else if (choice < 12) {
      executePrepared();
    } else if (choice < 13) {
      executeBatch();
    } else if (choice < 15) {
      lookUp();
    } else if (choice < 17) {
      readSlowly();
    } else {
      control();
    }
  }

  private void execute() {
    String text = sql.statements();
    switch (random.nextInt(8)) {
      case 0 -> trace("executeUpdate " + text, () -> statement.executeUpdate(text));
      case 1 -> trace("executeLargeUpdate " + text, () -> statement.executeLargeUpdate(text));
      case 2 -> trace("executeQuery " + text, () -> rows(statement.executeQuery(text)));
      case 3 ->
          trace(
              "execute for keys " + text,
              () -> statement.execute(text, Statement.RETURN_GENERATED_KEYS));
      default -> trace("execute " + text, () -> statement.execute(text));
    }
    inspect(statement);
  }

  private void executePrepared() {
    if (random.nextInt(3) > 0) {
      String text = random.nextBoolean() ? sql.withAParameter() : sql.statements();
      act("prepare " + text, () -> prepared = connection.prepareStatement(text));
    }
    boolean batch = random.nextInt(4) == 0;
    for (int i = batch ? 2 : 1; i > 0; i--) {
      String value = sql.name();
      act("setString " + value, () -> prepared.setString(1, value));
      if (batch) {
        act("addBatch", () -> prepared.addBatch());
      }
    }
    if (batch) {
      trace("executeBatch prepared", () -> Arrays.toString(prepared.executeBatch()));
    } else {
      switch (random.nextInt(5)) {
        case 0 -> trace("executeQuery prepared", () -> rows(prepared.executeQuery()));
        case 1 -> trace("executeUpdate prepared", () -> prepared.executeUpdate());
        default -> trace("execute prepared", () -> prepared.execute());
      }
    }
    inspect(prepared);
  }

  private void executeBatch() {
    for (int i = random.nextInt(4); i > 0; i--) {
      String text = sql.statements();
      act("addBatch " + text, () -> statement.addBatch(text));
    }
    switch (random.nextInt(5)) {
      case 0 -> act("clearBatch", () -> statement.clearBatch());
      case 1 -> trace("executeLargeBatch", () -> Arrays.toString(statement.executeLargeBatch()));
      default -> trace("executeBatch", () -> Arrays.toString(statement.executeBatch()));
    }
  }

  private void lookUp() throws SQLException {
    String name = sql.name();
    DatabaseMetaData catalog = connection.getMetaData();
    switch (random.nextInt(5)) {
      case 0, 1 ->
          trace("getTables " + name, () -> rows(catalog.getTables(null, "main", name, null)));
      case 2, 3 ->
          trace("getColumns " + name, () -> rows(catalog.getColumns(null, "main", name, null)));
      // Unseen by the recorder, though it can begin a transaction.
      default -> trace("getSchemas", () -> rows(catalog.getSchemas()));
    }
  }

  /** Reads across DuckDB's chunks of 2,048 rows, which a stream fetches only when asked. */
  private void readSlowly() {
    if (held == null || random.nextInt(4) == 0) {
      act(
          "open a result",
          () -> held = connection.createStatement().executeQuery("FROM range(9000)"));
    }
    trace(
        "read on",
        () -> {
          int rows = 0;
          while (rows < 2500 && held.next()) {
            rows++;
          }
          return rows;
        });
  }

  private void control() {
    switch (random.nextInt(14)) {
      case 0 -> act("auto-commit off", () -> connection.setAutoCommit(false));
      case 1, 2 -> act("auto-commit on", () -> connection.setAutoCommit(true));
      case 3, 4 -> act("commit", connection::commit);
      case 5, 6 -> act("rollback", connection::rollback);
      case 7 -> act("setSchema", () -> connection.setSchema("main"));
      case 8 -> act("cancel", () -> statement.cancel());
      case 9 -> act("setQueryTimeout", () -> statement.setQueryTimeout(600));
      case 10 ->
          act(
              "a statement that closes on completion",
              () -> {
                statement = connection.createStatement();
                statement.closeOnCompletion();
              });
      case 11 -> act("close", () -> statement.close());
      case 12 -> trace("getSchema", () -> connection.getCatalog() + "." + connection.getSchema());
      default -> trace("isValid", () -> connection.isValid(0) + " " + connection.getAutoCommit());
    }
  }

  /** The order matters, as DuckDB gives a result and a count only once. */
  private void inspect(Statement executed) {
    for (int i = random.nextInt(4); i > 0; i--) {
      switch (random.nextInt(6)) {
        case 0, 1 -> trace("getResultSet", () -> rows(executed.getResultSet()));
        case 2, 3 -> trace("getUpdateCount", executed::getUpdateCount);
        case 4 -> trace("getMoreResults", executed::getMoreResults);
        default -> trace("isClosed", executed::isClosed);
      }
    }
  }

  private static List<String> rows(ResultSet result) throws SQLException {
    if (result == null) {
      return null;
    }
    List<String> cells = new ArrayList<>();
    ResultSetMetaData columns = result.getMetaData();
    for (int i = 1; i <= columns.getColumnCount(); i++) {
      cells.add(columns.getColumnLabel(i) + " " + columns.getColumnTypeName(i));
    }
    while (result.next()) {
      for (int i = 1; i <= columns.getColumnCount(); i++) {
        cells.add(result.getString(i));
      }
    }
    return cells;
  }

  private interface Action {
    void run() throws SQLException;
  }

  private void act(String call, Action action) {
    trace(
        call,
        () -> {
          action.run();
          return "done";
        });
  }

  private void trace(String call, Callable<Object> action) {
    Object outcome;
    try {
      outcome = action.call();
    } catch (BatchUpdateException e) {
      outcome = e + " after " + Arrays.toString(e.getLargeUpdateCounts());
    } catch (SQLException e) {
      outcome = e + " " + e.getSQLState() + " " + e.getErrorCode();
    } catch (Exception e) {
      outcome = e.getClass();
    }
    System.out.println((seed + " " + label + ": " + call + " -> " + outcome).replace("\n", "\\n"));
  }
}
