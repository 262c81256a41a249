package dev.havnperf.it.attach;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;

/** An application that builds one model at each URL that it is given. */
final class OneBuild {
  static final String SQL = "CREATE OR REPLACE TABLE orders AS SELECT * FROM range(100)";
  static final String RECORDED = "main.orders+plan";

  private OneBuild() {}

  public static void main(String[] urls) throws SQLException {
    for (String url : urls) {
      try (Connection connection = DriverManager.getConnection(url);
          Statement statement = connection.createStatement()) {
        statement.execute(SQL);
        System.out.println("built");
      }
    }
  }
}
