package dev.havnperf.core.capture;

import dev.havnperf.core.capture.engine.Errors;
import dev.havnperf.core.capture.jvm.Guard;
import dev.havnperf.core.metadata.ConnectionCache;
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
  private final Loads loads;

  Runner(Link link) {
    this.link = link;
    this.sizes = new Sizes(link);
    this.steps = new Steps(link, sizes);
    this.effects = new Effects(link, steps, sizes);
    this.sampler = new Sampler(link, () -> ThreadLocalRandom.current().nextDouble());
    this.reads = new ReadLog(link);
    this.loads = new Loads(link, steps, sizes);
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
        Outcome.timed(Stopwatch.after(link.database.clock(), nanos), Errors.describe(failure));
    link.locked(() -> observation(execution, Dispatch.WITHOUT_STATEMENT).failed(outcome));
  }

  private <T> T runPlain(Execution execution, Dispatch dispatch, Call<T> call) throws SQLException {
    link.unlockedCalls.incrementAndGet();
    if (link.profiler.isOnForUs() && dispatch.sure()) {
      link.locked(link::restoreProfiler);
    }
    long start = System.nanoTime();
    T result;
    try {
      result = call.call();
    } catch (SQLException e) {
      link.transaction.statementFailed();
      throw e;
    }
    Guard.run(() -> afterPlain(execution, dispatch, start, result));
    return result;
  }

  private void afterPlain(Execution execution, Dispatch dispatch, long startNanos, Object result)
      throws SQLException {
    reads.note(execution, startNanos);
    Statement executed = dispatch.statement();
    if (executed != null) {
      loads.note(execution, executed, result, startNanos);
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
        failure = Errors.cameAfterSuccess(e) ? null : e;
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
