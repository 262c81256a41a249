package dev.havnperf.it.faults;

import dev.havnperf.analyzer.store.History;
import dev.havnperf.analyzer.store.Location;
import dev.havnperf.core.settings.Settings;
import dev.havnperf.it.support.Connections;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Clock;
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
    return Connections.column(warehouse, "SELECT model_path FROM _havn.model_perf");
  }
}
