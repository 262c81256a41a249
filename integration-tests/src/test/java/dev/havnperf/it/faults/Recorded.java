package dev.havnperf.it.faults;

import dev.havnperf.analyzer.store.History;
import dev.havnperf.analyzer.store.Location;
import dev.havnperf.core.settings.Settings;
import dev.havnperf.it.support.Connections;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;

/** The model of every recorded build, from either place that keeps history. */
final class Recorded {
  private Recorded() {}

  static List<String> inFolder(Path folder) {
    try (History history =
        History.openReadOnly(
            List.of(new Location(folder, null)),
            Settings.DEFAULTS,
            Clock.systemUTC(),
            notice -> {})) {
      return history.query("SELECT model_path FROM builds", row -> row.getString(1));
    }
  }

  static List<String> inWarehouse(Path warehouse) throws SQLException {
    return column(warehouse, "SELECT model_path FROM _havn.model_perf");
  }

  static List<String> column(Path warehouse, String sql) throws SQLException {
    List<String> values = new ArrayList<>();
    try (Connection connection = Connections.bare(warehouse);
        Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery(sql)) {
      while (rows.next()) {
        values.add(rows.getString(1));
      }
    }
    return values;
  }
}
