package dev.havnperf.core.capture;

import dev.havnperf.core.capture.assembly.Measurement;
import dev.havnperf.core.capture.catalog.Known;
import dev.havnperf.core.capture.jvm.Guard;
import dev.havnperf.core.metadata.ConnectionCache;
import dev.havnperf.core.sql.Action;
import dev.havnperf.core.sql.Relation;
import dev.havnperf.core.sql.SqlStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * Makes the application's calls on one connection, and observes them. It throws only what a call
 * throws. Thread-safe: observed calls take turns, as they would inside DuckDB.
 */
final class Runner {
  private static final ConnectionCache.Running UNANNOUNCED = succeeded -> {};

  private final Link link;
  private final Sizes sizes;
  private final Steps steps;
  private final Effects effects;
  private final Sampler sampler;
  private final ReadLog reads;

  Runner(Link link) {
    this.link = link;
    this.sizes = new Sizes(link);
    this.steps = new Steps(link, sizes);
    this.effects = new Effects(link, steps, sizes);
    this.sampler = new Sampler(link, () -> ThreadLocalRandom.current().nextDouble());
    this.reads = new ReadLog(link);
  }

  <T> T run(Execution execution, Dispatch dispatch, Call<T> call) throws SQLException {
    link.database.activity().begin();
    try {
      mirrorFor(execution);
      return execution.isPlain()
          ? runPlain(execution, dispatch, call)
          : runObserved(execution, dispatch, call);
    } finally {
      link.database.activity().end();
    }
  }

  /** Brings {@code _havn} up to date if these statements read it. */
  void mirrorFor(Execution execution) {
    if (execution.readsHistory()) {
      Guard.run(
          () -> {
            link.history();
            link.database.mirrorForReader();
          });
    }
  }

  /** Preparing these statements took this long and failed. */
  void prepareFailed(Execution execution, long nanos, SQLException failure) {
    Outcome outcome =
        Outcome.timed(Stopwatch.after(link.database.clock(), nanos), failure.getMessage());
    locked(() -> observation(execution, Dispatch.WITHOUT_STATEMENT).failed(outcome));
  }

  /** Does work of ours between the application's calls. */
  void locked(Guard.Task task) {
    link.lock.lock();
    try {
      Guard.run(task);
    } finally {
      link.lock.unlock();
    }
  }

  private <T> T runPlain(Execution execution, Dispatch dispatch, Call<T> call) throws SQLException {
    link.unlockedCalls.incrementAndGet();
    if (link.profiler.isOnForUs() && dispatch.sure()) {
      locked(link::restoreProfiler);
    }
    long start = System.nanoTime();
    T result;
    try {
      result = call.call();
    } catch (SQLException e) {
      link.transaction.statementFailed();
      throw e;
    }
    Guard.run(() -> afterPlain(execution, dispatch, start));
    return result;
  }

  private void afterPlain(Execution execution, Dispatch dispatch, long startNanos)
      throws SQLException {
    reads.note(execution, startNanos);
    for (SqlStatement statement : execution.statements()) {
      if (!(statement.action() instanceof Action.OnRelation write)
          || write instanceof Action.Update) {
        continue;
      }
      Statement executed = dispatch.statement();
      if (write instanceof Action.Delete
          && executed != null
          && execution.isSingle()
          && !execution.isBatched()) {
        Measurement time = Stopwatch.after(link.database.clock(), System.nanoTime() - startNanos);
        steps.keepKeyedDelete(
            statement, Observation.outcome(link, executed, time, /* mayQuery= */ false));
      }
      if (link.database.catalog().isLoaded()) {
        Relation target = link.scope.resolve(write.target());
        Known known = link.scope.get(target);
        if (known != null && (known.emptied() || known.hasExactSize())) {
          locked(() -> sizes.disturb(target));
        }
      }
    }
  }

  private <T> T runObserved(Execution execution, Dispatch dispatch, Call<T> call)
      throws SQLException {
    link.lock.lock();
    try {
      Observation observation = observation(execution, dispatch);
      Guard.run(observation::catchUp);
      ConnectionCache.Running announced = announce(execution, dispatch);
      Guard.run(observation::prepare);
      Throwable failure = null;
      try {
        Guard.run(observation::start);
        return call.call();
      } catch (SQLException | RuntimeException | Error e) {
        failure = Observation.ranDespite(e) ? null : e;
        throw e;
      } finally {
        finish(observation, announced, failure);
        if (failure == null) {
          Guard.run(() -> reads.note(execution, System.nanoTime()));
        }
      }
    } finally {
      link.lock.unlock();
    }
  }

  private static void finish(
      Observation observation, ConnectionCache.Running announced, @Nullable Throwable failure) {
    Guard.run(observation::stop);
    Guard.run(() -> announced.end(failure == null));
    Guard.run(() -> observation.record(failure));
    Guard.run(observation::restoreProfiler);
  }

  private Observation observation(Execution execution, Dispatch dispatch) {
    return new Observation(link, steps, sizes, effects, sampler, execution, dispatch);
  }

  private ConnectionCache.Running announce(Execution execution, Dispatch dispatch) {
    ConnectionCache cache = link.cache;
    if (cache == null) {
      return UNANNOUNCED;
    }
    ConnectionCache.Running running =
        Guard.get(
            () -> cache.before(execution.actions(), execution.isCertain(), dispatch.binding()));
    if (running == null) {
      link.database.runsUnseenFromNowOn();
      return UNANNOUNCED;
    }
    return running;
  }
}
