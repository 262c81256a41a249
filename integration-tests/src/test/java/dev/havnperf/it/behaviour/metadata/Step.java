package dev.havnperf.it.behaviour.metadata;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Something that an application does on a connection, and all that it sees of the outcome. */
record Step(String description, Work work) {
  static final String FAILED = "failed: ";

  /** DuckDB 1.5 wraps some errors in one about a pending query. */
  private static final Pattern ERROR_KIND =
      Pattern.compile("(?:.*pending query result\nError: )?([\\w ]+ Error):");

  /** Returns what the application saw. */
  @FunctionalInterface
  interface Work {
    Object on(Connection connection) throws SQLException;
  }

  /** Work that shows nothing but its success. */
  @FunctionalInterface
  interface Effect {
    void on(Connection connection) throws SQLException;
  }

  static Step doing(String description, Effect effect) {
    return new Step(
        description,
        connection -> {
          effect.on(connection);
          return "done";
        });
  }

  static Step sql(String sql) {
    return new Step(
        sql,
        connection -> {
          try (Statement statement = connection.createStatement()) {
            return statement.execute(sql) ? read(statement.getResultSet()) : "done";
          }
        });
  }

  static Step prepared(String sql, String... parameters) {
    return new Step(
        "prepared " + sql + " " + Arrays.toString(parameters),
        connection -> {
          try (PreparedStatement statement = connection.prepareStatement(sql)) {
            return execute(statement, parameters);
          }
        });
  }

  static String execute(PreparedStatement statement, String... parameters) throws SQLException {
    for (int i = 0; i < parameters.length; i++) {
      statement.setString(i + 1, parameters[i]);
    }
    return statement.execute() ? read(statement.getResultSet()) : "done";
  }

  static Step batch(String... statements) {
    return doing(
        "batch " + Arrays.toString(statements),
        connection -> {
          try (Statement batch = connection.createStatement()) {
            for (String sql : statements) {
              batch.addBatch(sql);
            }
            batch.executeBatch();
          }
        });
  }

  static Step tables(String catalog, String schema, String table, String... types) {
    return new Step(
        "getTables " + Arrays.asList(catalog, schema, table, Arrays.toString(types)),
        connection -> read(connection.getMetaData().getTables(catalog, schema, table, types)));
  }

  static Step columns(String catalog, String schema, String table, String column) {
    return new Step(
        "getColumns " + Arrays.asList(catalog, schema, table, column),
        connection -> read(connection.getMetaData().getColumns(catalog, schema, table, column)));
  }

  /** Of an error only the kind counts: its hints, such as "Did you mean", vary by themselves. */
  String run(Connection connection) {
    try {
      return String.valueOf(work.on(connection));
    } catch (SQLException e) {
      Matcher kind = ERROR_KIND.matcher(e.getMessage());
      return FAILED + (kind.lookingAt() ? kind.group(1) : e.getMessage());
    }
  }

  private static String read(ResultSet result) throws SQLException {
    try (result) {
      ResultSetMetaData columns = result.getMetaData();
      List<String> lines = new ArrayList<>(List.of(describe(columns)));
      while (result.next()) {
        List<String> row = new ArrayList<>();
        for (int i = 1; i <= columns.getColumnCount(); i++) {
          Object value = result.getObject(i);
          row.add(result.wasNull() ? "NULL" : value.getClass().getSimpleName() + " " + value);
        }
        lines.add(row.toString());
      }
      return String.join("\n", lines);
    }
  }

  private static String describe(ResultSetMetaData columns) throws SQLException {
    List<Object> facts = new ArrayList<>();
    for (int i = 1; i <= columns.getColumnCount(); i++) {
      facts.add(columns.getColumnLabel(i));
      facts.add(columns.getColumnTypeName(i));
      facts.add(columns.getColumnType(i));
      facts.add(columns.getPrecision(i));
      facts.add(columns.isNullable(i));
    }
    return facts.toString();
  }
}
