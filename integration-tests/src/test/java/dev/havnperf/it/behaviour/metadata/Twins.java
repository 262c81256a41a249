package dev.havnperf.it.behaviour.metadata;

import static org.assertj.core.api.Assertions.assertThat;

import dev.havnperf.it.support.Connections;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/** A recorded database and a bare one, which take the same steps and must show the same. */
final class Twins implements AutoCloseable {
  private static final int STEPS_SHOWN = 80;

  private final String name = ":memory:" + UUID.randomUUID();
  private final Path history;
  private final List<Connection> recorded = new ArrayList<>();
  private final List<Connection> bare = new ArrayList<>();
  private final List<String> trace = new ArrayList<>();

  Twins(Path history, int connections) throws SQLException {
    this.history = history;
    for (int i = 0; i < connections; i++) {
      recorded.add(openRecorded());
      bare.add(openBare());
    }
  }

  /** Returns what both showed. */
  String take(int connection, Step step) {
    String expected = step.run(bare.get(connection));
    String failure = expected.startsWith(Step.FAILED) ? " -> " + expected : "";
    trace.add(connection + ": " + step.description() + failure);
    assertThat(step.run(recorded.get(connection))).as(this::lastSteps).isEqualTo(expected);
    return expected;
  }

  /** Runs statements that must succeed. */
  void execute(int connection, String... statements) {
    for (String sql : statements) {
      assertThat(take(connection, Step.sql(sql))).as(sql).doesNotStartWith(Step.FAILED);
    }
  }

  void reconnect(int connection) throws SQLException {
    trace.add(connection + ": reconnect");
    recorded.set(connection, openRecorded()).close();
    bare.set(connection, openBare()).close();
  }

  Connection recorded(int connection) {
    return recorded.get(connection);
  }

  Connection bare(int connection) {
    return bare.get(connection);
  }

  private Connection openRecorded() throws SQLException {
    return Connections.open(name, "threads=1", "havn.mirror=false", "havn.dir=" + history);
  }

  private Connection openBare() throws SQLException {
    return Connections.bare(name + "-bare", "threads=1");
  }

  private String lastSteps() {
    List<String> last = trace.subList(Math.max(0, trace.size() - STEPS_SHOWN), trace.size());
    return "\n" + String.join("\n", last) + "\n";
  }

  @Override
  public void close() throws SQLException {
    for (int i = 0; i < recorded.size(); i++) {
      recorded.get(i).close();
      bare.get(i).close();
    }
  }
}
