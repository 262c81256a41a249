package dev.havnperf.core.capture;

import static java.util.Objects.requireNonNull;

import dev.havnperf.core.capture.assembly.Kind;
import dev.havnperf.core.capture.assembly.Run;
import dev.havnperf.core.capture.assembly.Step;
import dev.havnperf.core.capture.assembly.StepBuilder;
import dev.havnperf.core.capture.assembly.Target;
import dev.havnperf.core.capture.catalog.ModelNames;
import dev.havnperf.core.capture.catalog.Size;
import dev.havnperf.core.capture.engine.EngineConfig;
import dev.havnperf.core.settings.Setting;
import dev.havnperf.core.sql.Action;
import dev.havnperf.core.sql.Hints;
import dev.havnperf.core.sql.Relation;
import dev.havnperf.core.sql.Script;
import dev.havnperf.core.sql.SqlStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Hands what one connection did to the history, as steps of builds. Not thread-safe. */
final class Steps {
  static final SqlStatement COMMIT = Script.of("COMMIT").statements().get(0);

  private final Link link;
  private final Sizes sizes;
  private @Nullable String namedRun;
  private boolean uncommitted;
  private volatile @Nullable KeyedDelete keyedDelete;

  /** Where a step stands in its run, as in {@link Step}. */
  record Place(Run run, long number, @Nullable Long parent) {}

  /** Looks like the deletion of a row, but is that of a partition if an insert follows. */
  private record KeyedDelete(SqlStatement statement, Outcome outcome) {}

  Steps(Link link, Sizes sizes) {
    this.link = link;
    this.sizes = sizes;
  }

  /** Null for a statement that has no part in a build, or whose connection is closed. */
  @Nullable Subject resolve(Execution execution, SqlStatement statement) throws SQLException {
    Kind kind = execution.kindOf(statement);
    return kind == null || link.connection().isClosed() ? null : resolve(kind, statement);
  }

  private @Nullable Subject resolve(Kind kind, SqlStatement statement) throws SQLException {
    Hints hints = statement.hints();
    EngineConfig config = link.database.config();
    if (config != null) {
      link.database.loadCatalog(config, runId(hints.run()));
    }
    return Subject.resolve(kind, statement, hints, link.scope, new ModelNames(link.settings));
  }

  /** Any thread may call this. */
  void keepKeyedDelete(SqlStatement statement, Outcome outcome) {
    keyedDelete = new KeyedDelete(statement, outcome);
  }

  /** Gives a statement its place, which is by when it starts. */
  Place place(Subject subject, Dispatch.@Nullable Group group) throws SQLException {
    Run run = runOf(subject, group);
    if (group != null && group.number == null) {
      group.number = run.nextNumber();
    }
    Long parent = group == null ? null : group.number;
    takeKeyedDelete(subject, run, parent);
    return new Place(run, run.nextNumber(), parent);
  }

  /**
   * Records a statement that has run or failed.
   *
   * @param counted the size of its target just before, if that was counted
   */
  void record(Subject subject, Place place, Outcome outcome, @Nullable Size counted)
      throws SQLException {
    submit(subject, place, outcome, sizes.apply(subject, outcome, counted));
  }

  /** Whether steps are waiting for the end of a transaction. */
  boolean hasUncommitted() {
    return uncommitted;
  }

  /**
   * Settles the builds of a transaction.
   *
   * @param commit how the commit went, if it was measured
   */
  void transactionEnded(boolean committed, @Nullable Outcome commit) {
    link.scope.transactionEnded(committed);
    link.transaction.ended();
    keyedDelete = committed ? keyedDelete : null;
    if (uncommitted) {
      uncommitted = false;
      Link.History history = link.history();
      history
          .ledger()
          .transactionEnded(
              history.assembler(), committed, commit == null ? null : commitStep(commit));
      link.database.recorded(history.ledger());
    }
  }

  private Function<Target, Step> commitStep(Outcome commit) {
    Run run = run(namedRun);
    StepBuilder step =
        step(Kind.COMMIT, COMMIT, commit, new Place(run, run.nextNumber(), null))
            .action(COMMIT.action())
            .hints(COMMIT.hints());
    return target -> step.target(target).inputs(List.of()).build();
  }

  private void takeKeyedDelete(Subject next, Run run, @Nullable Long parent) throws SQLException {
    KeyedDelete kept = keyedDelete;
    keyedDelete = null;
    if (kept != null && next.kind().fills()) {
      Subject delete = resolve(Kind.DELETE, kept.statement());
      if (delete != null && delete.target().path().equals(next.target().path())) {
        submit(delete, new Place(run, run.nextNumber(), parent), kept.outcome(), Sizes.Change.NONE);
      }
    }
  }

  private void submit(Subject subject, Place place, Outcome outcome, Sizes.Change change)
      throws SQLException {
    boolean inTransaction = link.transaction.isOpen();
    StepBuilder step =
        step(subject.kind(), subject.statement(), outcome, place)
            .action(subject.action())
            .hints(subject.hints())
            .config(link.database.config())
            .target(subject.target())
            .inputs(sizes.inputsAfter(subject, outcome))
            .inTransaction(inTransaction)
            .before(change.before())
            .after(change.after())
            .refills(change.refills());
    if (subject.action() instanceof Action.Rename rename) {
      Relation renamed = requireNonNull(subject.target().relation()).renamed(rename.newName());
      step.renamedTo(Subject.target(subject.known(), renamed, link.scope));
    }
    uncommitted |= inTransaction;
    Link.History history = link.history();
    history.ledger().submit(history.assembler(), step.build());
    link.database.recorded(history.ledger());
  }

  private static StepBuilder step(Kind kind, SqlStatement statement, Outcome outcome, Place place) {
    return StepBuilder.builder()
        .kind(kind)
        .statement(statement)
        .run(place.run())
        .number(place.number())
        .parent(place.parent())
        .measurement(outcome.measurement())
        .rows(outcome.rows())
        .boundTimes(outcome.boundTimes())
        .error(outcome.error());
  }

  /** A comment's run also covers the rest of its script, its transaction, and the tidying up. */
  private Run runOf(Subject subject, Dispatch.@Nullable Group group) {
    String named = subject.hints().run();
    if (named == null && group != null) {
      named = group.runId;
    }
    if (named != null || (subject.kind().builds() && !uncommitted)) {
      namedRun = named;
    }
    return run(namedRun);
  }

  private Run run(@Nullable String named) {
    return link.history()
        .ledger()
        .run(runId(named), link.settings.get(Setting.RUN_LABEL).orElse(null));
  }

  private @Nullable String runId(@Nullable String named) {
    return named != null ? named : link.settings.get(Setting.RUN_ID).orElse(null);
  }
}
