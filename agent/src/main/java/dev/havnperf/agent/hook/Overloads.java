package dev.havnperf.agent.hook;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;

/**
 * Calls the overload that the application called, going by its arguments. A null array of key
 * columns fits two overloads, which DuckDB treats alike.
 */
final class Overloads {
  private Overloads() {}

  static Statement createStatement(Connection connection, Object[] arguments) throws SQLException {
    return switch (arguments.length) {
      case 0 -> connection.createStatement();
      case 2 -> connection.createStatement((int) arguments[0], (int) arguments[1]);
      default ->
          connection.createStatement((int) arguments[0], (int) arguments[1], (int) arguments[2]);
    };
  }

  static PreparedStatement prepareStatement(Connection connection, Object[] arguments)
      throws SQLException {
    String sql = (String) arguments[0];
    return switch (arguments.length) {
      case 1 -> connection.prepareStatement(sql);
      case 2 -> prepareWithKeys(connection, sql, arguments[1]);
      case 3 -> connection.prepareStatement(sql, (int) arguments[1], (int) arguments[2]);
      default ->
          connection.prepareStatement(
              sql, (int) arguments[1], (int) arguments[2], (int) arguments[3]);
    };
  }

  private static PreparedStatement prepareWithKeys(Connection connection, String sql, Object keys)
      throws SQLException {
    if (keys instanceof Integer flag) {
      return connection.prepareStatement(sql, flag);
    }
    return keys instanceof int[] indexes
        ? connection.prepareStatement(sql, indexes)
        : connection.prepareStatement(sql, (String[]) keys);
  }

  static boolean execute(Statement statement, String sql, Object[] arguments) throws SQLException {
    if (arguments.length == 1) {
      return statement.execute(sql);
    }
    if (arguments[1] instanceof Integer keys) {
      return statement.execute(sql, keys);
    }
    return arguments[1] instanceof int[] indexes
        ? statement.execute(sql, indexes)
        : statement.execute(sql, (String[]) arguments[1]);
  }

  static int executeUpdate(Statement statement, String sql, Object[] arguments)
      throws SQLException {
    if (arguments.length == 1) {
      return statement.executeUpdate(sql);
    }
    if (arguments[1] instanceof Integer keys) {
      return statement.executeUpdate(sql, keys);
    }
    return arguments[1] instanceof int[] indexes
        ? statement.executeUpdate(sql, indexes)
        : statement.executeUpdate(sql, (String[]) arguments[1]);
  }

  static long executeLargeUpdate(Statement statement, String sql, Object[] arguments)
      throws SQLException {
    if (arguments.length == 1) {
      return statement.executeLargeUpdate(sql);
    }
    if (arguments[1] instanceof Integer keys) {
      return statement.executeLargeUpdate(sql, keys);
    }
    return arguments[1] instanceof int[] indexes
        ? statement.executeLargeUpdate(sql, indexes)
        : statement.executeLargeUpdate(sql, (String[]) arguments[1]);
  }
}
