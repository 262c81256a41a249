package dev.havnperf.it.behaviour.metadata;

import static org.assertj.core.api.Assertions.assertThat;

import dev.havnperf.it.support.Connections;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.UUID;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RacingLookUpsIT {
  private static final int VERSIONS = Integer.getInteger("metadata.versions", 30);

  private final AtomicInteger committed = new AtomicInteger(1);
  @TempDir Path history;

  @Test
  void aLookUpNeverMissesDdlThatHasReturnedOnAnotherThread() throws Exception {
    String database = ":memory:" + UUID.randomUUID() + ";havn.mirror=false;havn.dir=" + history;
    try (Connection writer = Connections.open(database);
        Connection reader = Connections.open(database);
        Statement statement = writer.createStatement()) {
      statement.execute("CREATE TABLE growing (c1 INT)");
      FutureTask<Integer> growth = new FutureTask<>(() -> grow(statement));
      new Thread(growth).start();

      while (!growth.isDone()) {
        int atLeast = committed.get();
        assertThat(columns(reader)).isBetween(atLeast, committed.get() + 1);
      }
      assertThat(columns(reader)).isEqualTo(growth.get());
    }
  }

  private int grow(Statement statement) throws SQLException {
    for (int version = 2; version <= VERSIONS; version++) {
      String alter = "ALTER TABLE growing ADD c" + version + " INT";
      statement.execute(version % 2 == 0 ? alter : "BEGIN; " + alter + "; COMMIT");
      committed.set(version);
      assertThat(columns(statement.getConnection())).isEqualTo(version);
    }
    return VERSIONS;
  }

  private static int columns(Connection connection) throws SQLException {
    int count = 0;
    try (ResultSet rows = connection.getMetaData().getColumns(null, null, "growing", null)) {
      while (rows.next()) {
        count++;
      }
    }
    return count;
  }
}
