package dev.havnperf.it.attach;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Properties;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBDataSource;
import org.duckdb.DuckDBFunctions;
import org.duckdb.DuckDBPreparedStatement;

/** An application that no wrapper could serve. Prints what its Java function computed. */
final class VendorApi {
  private VendorApi() {}

  public static void main(String[] arguments) throws Exception {
    String url = arguments[0];
    // What the driver adds by itself; connections to one file must agree on it.
    Properties asTheDriver = new Properties();
    asTheDriver.setProperty("duckdb_api", "jdbc");
    try (DuckDBConnection connection =
            (DuckDBConnection) new DuckDBDataSource(url).getConnection();
        DuckDBPreparedStatement statement = (DuckDBPreparedStatement) connection.createStatement();
        DuckDBConnection duplicate = connection.duplicate();
        DuckDBConnection direct = DuckDBConnection.newConnection(url, false, asTheDriver)) {
      statement.execute("CREATE TABLE appended (i INTEGER)");
      try (DuckDBAppender appender = connection.createAppender("appended")) {
        appender.beginRow().append(21).endRow();
      }
      DuckDBFunctions.scalarFunction()
          .withName("twice")
          .withParameter(int.class)
          .withReturnType(int.class)
          .withIntFunction(i -> 2 * i)
          .register(connection);

      build(duplicate, "CREATE TABLE on_duplicate AS SELECT twice(i) AS i FROM appended");
      build(direct, "CREATE TABLE on_direct AS FROM on_duplicate");
      try (DuckDBPreparedStatement chunked =
          connection.prepare("CREATE TABLE in_chunks AS FROM on_direct")) {
        chunked.query().close();
      }

      try (ResultSet result = statement.executeQuery("FROM in_chunks")) {
        System.out.println(result.next() ? result.getInt(1) : -1);
      }
    }
  }

  private static void build(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }
}
