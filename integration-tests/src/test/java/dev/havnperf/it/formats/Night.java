package dev.havnperf.it.formats;

import dev.havnperf.it.support.Connections;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;

/** One run with a build of every kind. Its argument is how hard {@code totals} works on a row. */
public final class Night {
  static final String WAREHOUSE = "shop.duckdb";
  static final int BUILDS = 6;

  private Night() {}

  public static void main(String[] arguments) throws SQLException {
    try (Connection connection = Connections.open(WAREHOUSE, "default_block_size=16384");
        Statement statement = connection.createStatement()) {
      statement.execute(
          """
          CREATE OR REPLACE TABLE orders AS SELECT range AS id, range %% 7 AS shop FROM range(100);
          CREATE OR REPLACE VIEW "größte" AS SELECT * FROM orders WHERE id > 90;
          CREATE OR REPLACE TABLE totals AS
            SELECT count(*) AS n, max(md5(repeat(range::VARCHAR, %d))) AS top
            FROM range(50000) JOIN orders ON id = range %% 100 ORDER BY n;
          CREATE TABLE IF NOT EXISTS ledger (id BIGINT, shop BIGINT);
          INSERT INTO ledger SELECT * FROM "größte";
          COPY (FROM totals) TO 'totals.csv';
          """
              .formatted(Long.parseLong(arguments[0])));
      try {
        statement.execute("CREATE TABLE broken AS SELECT ('x' || id)::INT AS n FROM orders");
        throw new AssertionError("The cast must fail");
      } catch (SQLException expected) {
        // It makes the run's error row.
      }
    }
  }
}
