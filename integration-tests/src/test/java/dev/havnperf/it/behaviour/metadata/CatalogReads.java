package dev.havnperf.it.behaviour.metadata;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** The reads of the catalog that really reached a database, by DuckDB's own query log. */
final class CatalogReads {
  private static final Pattern READ =
      Pattern.compile("duckdb_(tables|columns)\\b|information_schema|pragma_table_info");

  private final Connection connection;
  private int seen;

  /** Starts the log, which makes the cache evict everything. */
  CatalogReads(Connection connection) throws SQLException {
    this.connection = connection;
    try (Statement statement = connection.createStatement()) {
      statement.execute("CALL enable_logging('QueryLog')");
    }
  }

  /** Their SQL, since the last call. DuckDB logs the preparing of a statement too. */
  List<String> drain() throws SQLException {
    List<String> reads = new ArrayList<>();
    try (Statement statement = connection.createStatement();
        ResultSet log = statement.executeQuery("SELECT message FROM duckdb_logs()")) {
      while (log.next()) {
        if (READ.matcher(log.getString(1)).find()) {
          reads.add(log.getString(1));
        }
      }
    }
    List<String> fresh = reads.subList(seen, reads.size());
    seen = reads.size();
    return fresh;
  }
}
