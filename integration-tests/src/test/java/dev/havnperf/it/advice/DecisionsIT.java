package dev.havnperf.it.advice;

import static org.assertj.core.api.Assertions.assertThat;

import dev.havnperf.analyzer.cli.Main;
import dev.havnperf.it.support.Connections;
import dev.havnperf.it.support.Jars;
import dev.havnperf.it.support.Jvm;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DecisionsIT {
  @Test
  void aDismissalWorksWhileTheWarehouseIsLockedAndReachesItWithTheNextRun(@TempDir Path folder)
      throws SQLException {
    Path warehouse = folder.resolve("shop.duckdb");
    build(warehouse);

    try (Connection holder = Connections.bare(warehouse)) {
      Jvm.in(folder)
          .classPath(Jars.classPath())
          .run(Main.class, "main.orders", "--dismiss", "spill", "--note", "it's known")
          .succeeded();
      assertThat(holder.isClosed()).isFalse();
    }
    build(warehouse);

    try (Connection bare = Connections.bare(warehouse);
        Statement statement = bare.createStatement();
        ResultSet state =
            statement.executeQuery(
                "SELECT concat_ws(' ', model_path, rule, status, note) FROM _havn.perf_advice_state")) {
      assertThat(state.next()).isTrue();
      assertThat(state.getString(1)).isEqualTo("main.orders spill dismissed it's known");
    }
  }

  private static void build(Path warehouse) throws SQLException {
    try (Connection connection = Connections.open(warehouse);
        Statement statement = connection.createStatement()) {
      statement.execute("CREATE OR REPLACE TABLE orders AS FROM range(10)");
    }
  }
}
