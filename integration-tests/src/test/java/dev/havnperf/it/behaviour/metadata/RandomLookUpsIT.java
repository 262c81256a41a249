package dev.havnperf.it.behaviour.metadata;

import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** {@code -Dmetadata.seed} and {@code -Dmetadata.seeds} explore further. */
class RandomLookUpsIT {
  private static final int CONNECTIONS = 3;
  private static final int STEPS = 150;

  @TempDir Path history;

  static LongStream seeds() {
    long first = Long.getLong("metadata.seed", 0);
    return LongStream.range(first, first + Long.getLong("metadata.seeds", 2));
  }

  @ParameterizedTest(name = "seed {0}")
  @MethodSource("seeds")
  void everyAnswerIsTheBareDrivers(long seed) throws SQLException {
    Random random = new Random(seed);
    RandomSteps steps = new RandomSteps(random);
    try (Twins twins = new Twins(history, CONNECTIONS)) {
      twins.execute(0, RandomSteps.SET_UP);
      int connection = 0;
      for (int i = 0; i < STEPS; i++) {
        connection = random.nextInt(3) == 0 ? random.nextInt(CONNECTIONS) : connection;
        String outcome = twins.take(connection, steps.next());
        // Else most steps would meet nothing but an aborted transaction.
        if (outcome.startsWith(Step.FAILED + "TransactionContext") && random.nextBoolean()) {
          twins.take(connection, Step.sql(random.nextBoolean() ? "ROLLBACK" : "COMMIT"));
        } else if (random.nextInt(60) == 0) {
          twins.reconnect(connection);
        }
      }
    }
  }
}
