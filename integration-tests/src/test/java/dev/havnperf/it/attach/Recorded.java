package dev.havnperf.it.attach;

import dev.havnperf.it.support.Connections;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;

/** What a forked JVM left in its warehouse. */
final class Recorded {
  private Recorded() {}

  /** The model of each build, followed by {@code +plan} where it was profiled. */
  static List<String> builds(Path warehouse) throws SQLException {
    return column(
        warehouse, "SELECT model_path || if(plan_captured, '+plan', '') FROM _havn.model_perf");
  }

  static List<String> tables(Path warehouse) throws SQLException {
    return column(warehouse, "SELECT schema_name || '.' || table_name FROM duckdb_tables()");
  }

  static List<String> column(Path warehouse, String query) throws SQLException {
    return Connections.column(warehouse, query, "access_mode=READ_ONLY");
  }
}
