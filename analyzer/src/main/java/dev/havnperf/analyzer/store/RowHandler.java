package dev.havnperf.analyzer.store;

import java.sql.ResultSet;
import java.sql.SQLException;

/** Acts on the current row of a result. */
@FunctionalInterface
public interface RowHandler {
  void handle(ResultSet row) throws SQLException;
}
