package dev.havnperf.core.capture;

import static java.util.Objects.requireNonNullElse;

import dev.havnperf.core.capture.assembly.Kind;
import dev.havnperf.core.capture.assembly.Measurement;
import dev.havnperf.core.capture.assembly.MeasurementBuilder;
import dev.havnperf.core.capture.catalog.Size;
import dev.havnperf.core.capture.catalog.Staging;
import dev.havnperf.core.sql.Action;
import dev.havnperf.core.sql.SqlStatement;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.Statement;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.Date;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Watches one call that is not plain. Its methods are called in the order in which they stand,
 * under the connection's lock, and each copes with a failure of those before it.
 */
final class Observation {
  private static final Pattern TIME = Pattern.compile("\\d{4}-\\d\\d-\\d\\d.{0,30}");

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

  /** {@code executeQuery} and {@code executeUpdate} complain only after the statement has run. */
  static boolean ranDespite(Throwable thrown) {
    return thrown instanceof SQLException
        && String.valueOf(thrown.getMessage())
            .matches("execute(Query|Update)\\(\\) can only be used.*");
  }

  /** How the statement that was just executed went, given that it succeeded. */
  static Outcome outcome(Link link, Statement executed, Measurement measured, boolean mayQuery)
      throws SQLException {
    List<String> times = new ArrayList<>();
    for (Object value : link.driver.parameters(executed)) {
      if (value instanceof Date
          || value instanceof Temporal
          || (value instanceof String text && TIME.matcher(text).matches())) {
        times.add(value.toString());
      }
    }
    return new Outcome(measured, link.driver.rowsWritten(executed), null, times, mayQuery);
  }

  /** Settles what earlier calls left open. */
  void catchUp() throws SQLException {
    mayQuery = dispatch.sure() || !link.transaction.wouldBegin();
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
    subject = resolve(last);
    boolean usersProfiler = subject != null && link.profiler.isOnForUser();
    mayQuery &= !usersProfiler;
    if (!execution.isSingle()) {
      // Names are resolved afterwards, but those before a USE by the search path of now.
      link.scope.rememberSearchPath();
    } else if (subject != null) {
      skipped = subject.isConditional() && sizes.exists(subject, mayQuery);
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
    if (failure instanceof SQLFeatureNotSupportedException) {
      return;
    } else if (failure != null) {
      failed(
          Outcome.timed(
              measured.withProfile(null),
              requireNonNullElse(failure.getMessage(), failure.toString())));
      return;
    }
    Statement executed = dispatch.statement();
    resultIsLive = link.address.streams() && executed != null && link.driver.gaveRows(executed);
    Outcome outcome =
        executed == null || subject == null
            ? Outcome.timed(measured, null)
            : outcome(link, executed, measured, mayQuery && !resultIsLive);
    if (!execution.isSingle()) {
      recordAll(outcome);
    } else if (subject == null) {
      SqlStatement statement = effects.meantBy(execution.statements().get(0));
      effects.succeeded(statement, runs(statement), outcome, aborted);
    } else if (!skipped) {
      steps.record(subject, outcome, counted, dispatch.group());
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

  /** Records a failure. Which statement of a script it was is known only if just one builds. */
  void failed(Outcome outcome) throws SQLException {
    List<SqlStatement> statements = execution.statements().stream().map(effects::meantBy).toList();
    List<SqlStatement> suspects =
        execution.isSingle() ? statements : statements.stream().filter(this::builds).toList();
    if (suspects.size() == 1) {
      Subject culprit =
          execution.isSingle() && subject != null ? subject : resolve(suspects.get(0));
      if (culprit != null) {
        steps.record(culprit, outcome, null, dispatch.group());
      }
    }
    if (execution.isSingle()) {
      effects.failed(runs(statements.get(0)), outcome);
      return;
    }
    link.transaction.statementFailed();
    for (SqlStatement statement : statements) {
      effects.mayHaveRun(statement, runs(statement));
    }
    if (!execution.isCertain()) {
      effects.anythingMayHaveRun();
    }
  }

  /** Statements that ran in one piece share its time. Rows and profile are the last one's. */
  private void recordAll(Outcome whole) throws SQLException {
    List<SqlStatement> statements = execution.statements();
    long building = statements.stream().filter(this::builds).count();
    boolean shared =
        statements.stream().map(this::workOf).filter(Objects::nonNull).distinct().count() > 1;
    Dispatch.Group group = statements.size() > 1 ? new Dispatch.Group() : null;
    Measurement total = whole.measurement();
    long elapsed = 0;
    for (int i = 0; i < statements.size(); i++) {
      SqlStatement statement = effects.meantBy(statements.get(i));
      boolean last = i == statements.size() - 1;
      long nanos = builds(statements.get(i)) ? total.nanos() / building : 0;
      MeasurementBuilder share =
          total.with().startedAt(total.startedAt().plusNanos(elapsed)).nanos(nanos).shared(shared);
      if (nanos == 0 || elapsed > 0) {
        share.jvmBefore(null).jvmAfter(null);
      }
      elapsed += nanos;
      if (group != null) {
        group.noteHints(statement);
      }
      Subject current = resolve(statement);
      if (current == null) {
        effects.succeeded(statement, runs(statement), null, aborted);
        aborted &= link.transaction.hasBegun() && steps.hasUncommitted();
      } else if (!current.isConditional() || !sizes.exists(current, /* mayQuery= */ false)) {
        Outcome outcome =
            last
                ? new Outcome(
                    share.build(), whole.rows(), null, whole.boundTimes(), whole.mayQuery())
                : Outcome.timed(share.profile(null).build(), null);
        steps.record(current, outcome, null, group);
      }
    }
    if (!execution.isCertain()) {
      effects.anythingMayHaveRun();
    }
  }

  /** What a statement that takes time works on; null for one that takes next to none. */
  private @Nullable Object workOf(SqlStatement statement) {
    Action action = runs(statement);
    if (builds(statement)) {
      return action instanceof Action.OnRelation on
          ? Staging.intendedName(on.target().name())
          : action;
    }
    boolean light =
        Kind.of(action) != null
            || action instanceof Action.Configure
            || action instanceof Action.OtherDdl
            || action instanceof Action.Begin
            || action instanceof Action.Commit;
    return light ? null : action;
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

  private @Nullable Subject resolve(SqlStatement statement) throws SQLException {
    Action action = runs(statement);
    Kind kind = execution.kindOf(action);
    return kind == null || link.connection().isClosed()
        ? null
        : steps.resolve(kind, statement, action);
  }

  private boolean builds(SqlStatement statement) {
    Kind kind = execution.kindOf(runs(statement));
    return kind != null && kind.builds();
  }

  private static Action runs(SqlStatement statement) {
    return statement.action() instanceof Action.ExplainAnalyze explain
        ? explain.inner()
        : statement.action();
  }
}
