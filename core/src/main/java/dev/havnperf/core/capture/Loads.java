package dev.havnperf.core.capture;

import static java.util.Objects.requireNonNullElse;

import dev.havnperf.core.capture.assembly.Measurement;
import dev.havnperf.core.sql.Action;
import dev.havnperf.core.sql.SqlStatement;
import java.lang.reflect.Array;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Follows the writes that make no build, from their update counts alone. Thread-safe. */
final class Loads {
  private final Link link;
  private final Steps steps;
  private final Sizes sizes;

  Loads(Link link, Steps steps, Sizes sizes) {
    this.link = link;
    this.steps = steps;
    this.sizes = sizes;
  }

  /**
   * Takes in a plain execution that has succeeded.
   *
   * @param result what the application's call returned
   */
  void note(Execution execution, Statement executed, Object result, long startNanos)
      throws SQLException {
    List<SqlStatement> statements = execution.statements();
    boolean batch = result instanceof int[] || result instanceof long[];
    for (int i = 0; i < statements.size(); i++) {
      SqlStatement statement = statements.get(i);
      if (!(statement.action() instanceof Action.OnRelation write)
          || write instanceof Action.Update) {
        continue;
      }
      if (write instanceof Action.Delete && execution.isSingle() && !batch) {
        Measurement time = Stopwatch.after(link.database.clock(), System.nanoTime() - startNanos);
        steps.keepKeyedDelete(
            statement, Outcome.of(link.driver, executed, time, /* mayQuery= */ false));
      }
      if (link.database.catalog().isLoaded()) {
        boolean last = i == statements.size() - 1;
        long rows = batch ? batchRows(result, i, statements.size()) : last ? lastRows(executed) : 0;
        long more = write instanceof Action.Delete ? -rows : onlyInserts(write) ? rows : 0;
        link.locked(() -> sizes.disturb(link.scope.resolve(write.target()), more));
      }
    }
  }

  private static boolean onlyInserts(Action write) {
    return write instanceof Action.CopyFrom
        || (write instanceof Action.Insert insert && !insert.upsert());
  }

  private long lastRows(Statement executed) throws SQLException {
    return requireNonNullElse(link.driver.rowsWritten(executed), 0L);
  }

  /** A prepared statement has all the counts, and a plain one has one for each text. */
  private static long batchRows(Object result, int index, int statements) {
    int length = Array.getLength(result);
    if (statements > 1) {
      return length == statements ? Math.max(0, Array.getLong(result, index)) : 0;
    }
    LongStream counts =
        result instanceof int[] ints
            ? IntStream.of(ints).asLongStream()
            : LongStream.of((long[]) result);
    return counts.filter(count -> count > 0).sum();
  }
}
