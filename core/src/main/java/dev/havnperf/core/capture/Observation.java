package dev.havnperf.core.capture;

import dev.havnperf.core.capture.assembly.Measurement;
import dev.havnperf.core.capture.catalog.Size;
import dev.havnperf.core.capture.engine.Errors;
import dev.havnperf.core.sql.Action;
import dev.havnperf.core.sql.SqlStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Watches one call that is not plain. Its methods are called in the order in which they stand,
 * under the connection's lock, and each copes with a failure of those before it.
 */
final class Observation {
  private final Link link;
  private final Steps steps;
  private final Sizes sizes;
  private final Effects effects;
  private final Sampler sampler;
  private final Execution execution;
  private final Dispatch dispatch;

  private boolean mayQuery;
  private boolean aborted;
  private boolean profiled;
  private boolean holdsOffSides;
  private boolean skipped;
  private boolean resultIsLive;
  private int unlockedCalls;
  private @Nullable Subject subject;
  private Steps.@Nullable Place place;
  private @Nullable Size counted;
  private @Nullable Stopwatch stopwatch;
  private @Nullable Measurement measurement;

  Observation(
      Link link,
      Steps steps,
      Sizes sizes,
      Effects effects,
      Sampler sampler,
      Execution execution,
      Dispatch dispatch) {
    this.link = link;
    this.steps = steps;
    this.sizes = sizes;
    this.effects = effects;
    this.sampler = sampler;
    this.execution = execution;
    this.dispatch = dispatch;
  }

  /** Settles what earlier calls left open. */
  void catchUp() throws SQLException {
    // Into a transaction that SQL began the driver's own BEGIN fails, once: that error is theirs.
    mayQuery = !link.transaction.wouldBegin() || (dispatch.sure() && !link.transaction.hasBegun());
    if (mayQuery) {
      link.restoreProfiler();
      effects.catchUp();
    }
  }

  void prepare() throws SQLException {
    List<SqlStatement> statements = execution.statements();
    if (statements.isEmpty()) {
      return;
    }
    if (execution.actions().contains(new Action.Commit())) {
      aborted = steps.hasUncommitted() && link.transaction.isAborted();
    }
    SqlStatement last = effects.meantBy(statements.get(statements.size() - 1));
    subject = steps.resolve(execution, last);
    boolean usersProfiler = subject != null && link.profiler.isOnForUser();
    mayQuery &= !usersProfiler;
    if (!execution.isSingle()) {
      // Names are resolved afterwards, but those before a USE by the search path of now.
      link.scope.rememberSearchPath();
    } else if (subject != null) {
      skipped = subject.isConditional() && sizes.exists(subject, mayQuery);
      place = skipped ? null : steps.place(subject, dispatch.group());
      counted = mayQuery ? sizes.countBefore(subject) : null;
    }
    if (subject != null && !skipped && isProfilable(last) && sampler.wantsPlan(subject)) {
      unlockedCalls = link.unlockedCalls.get();
      profiled = usersProfiler || (mayQuery && link.profiler.switchOn(link.configToSwitchBy()));
    }
  }

  void start() {
    if (execution.actions().stream().anyMatch(Effects::needsDatabaseAlone)) {
      link.database.sides().holdOff();
      holdsOffSides = true;
      link.database.configChanged();
    }
    if (subject != null || !execution.isSingle() || steps.hasUncommitted()) {
      String model = subject != null && subject.kind().builds() ? subject.model() : null;
      stopwatch = new Stopwatch(link.database.clock(), model);
    }
  }

  void stop() throws SQLException {
    try {
      measurement = stopwatch == null ? null : stopwatch.stop();
    } finally {
      if (holdsOffSides) {
        link.database.sides().resume();
      }
    }
    if (profiled && measurement != null && !link.connection().isClosed()) {
      String profile = link.profiler.read();
      // Another thread's query on this connection may have replaced it.
      if (link.unlockedCalls.get() == unlockedCalls) {
        measurement = measurement.withProfile(profile);
      }
    }
  }

  void record(@Nullable Throwable failure) throws SQLException {
    Measurement measured =
        measurement != null ? measurement : Stopwatch.after(link.database.clock(), 0);
    Statement executed = dispatch.statement();
    if (failure != null && executed != null && !executed.isClosed()) {
      return; // A statement closes itself when it fails, so the driver refused the call outright.
    } else if (failure != null) {
      failed(Outcome.timed(measured.withProfile(null), Errors.describe(failure)));
      return;
    }
    resultIsLive = link.address.streams() && executed != null && link.driver.gaveRows(executed);
    Outcome outcome =
        executed == null || subject == null
            ? Outcome.timed(measured, null)
            : Outcome.of(link.driver, executed, measured, mayQuery && !resultIsLive);
    if (!execution.isSingle()) {
      unsplit().succeeded(outcome, aborted);
    } else if (subject == null) {
      effects.succeeded(effects.meantBy(execution.statements().get(0)), outcome, aborted);
    } else if (place != null) {
      steps.record(subject, place, outcome, counted);
    }
  }

  /** Where that would end a stream or begin a transaction, it waits for the next statement. */
  void restoreProfiler() throws SQLException {
    if (link.profiler.isOnForUs()
        && !resultIsLive
        && !link.connection().isClosed()
        && !link.transaction.wouldBegin()) {
      link.restoreProfiler();
    }
  }

  /** Records a failure, which for a prepared statement may come before any of the above. */
  void failed(Outcome outcome) throws SQLException {
    if (!execution.isSingle()) {
      unsplit().failed(outcome);
      return;
    }
    SqlStatement statement = effects.meantBy(execution.statements().get(0));
    Subject culprit = subject != null ? subject : steps.resolve(execution, statement);
    if (culprit != null) {
      steps.record(culprit, place != null ? place : steps.place(culprit, null), outcome, null);
    }
    effects.failed(statement.action(), outcome);
  }

  private UnsplitScript unsplit() {
    return new UnsplitScript(execution, steps, sizes, effects);
  }

  /** The driver ends a batch with a commit, and a prepared script's head with a prepare. */
  private boolean isProfilable(SqlStatement last) {
    boolean configures =
        execution.actions().stream()
            .anyMatch(
                action ->
                    action instanceof Action.Configure change
                        && (change.changesProfiler() || change.changesLock()));
    return dispatch.statement() != null
        && execution.isCertain()
        && !execution.isBatched()
        && !configures
        && !(last.action() instanceof Action.ExplainAnalyze);
  }
}
