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

  /** Looks like the deletion of a row, but is that of a partition if an insert follows. */
  private record KeyedDelete(SqlStatement statement, Outcome outcome) {}

  Steps(Link link, Sizes sizes) {
    this.link = link;
    this.sizes = sizes;
  }

  @Nullable Subject resolve(Kind kind, SqlStatement statement, Action action) throws SQLException {
    EngineConfig config = link.database.config();
    if (config != null) {
      link.database.loadCatalog(config);
    }
    return Subject.resolve(kind, statement, action, link.scope, new ModelNames(link.settings));
  }

  /** Any thread may call this. */
  void keepKeyedDelete(SqlStatement statement, Outcome outcome) {
    keyedDelete = new KeyedDelete(statement, outcome);
  }

  /**
   * Records a statement that has run or failed.
   *
   * @param counted the size of its target just before, if that was counted
   */
  void record(
      Subject subject, Outcome outcome, @Nullable Size counted, Dispatch.@Nullable Group group)
      throws SQLException {
    Run run = runOf(subject, group);
    if (group != null && group.number == null) {
      group.number = run.nextNumber();
    }
    Long parent = group == null ? null : group.number;
    takeKeyedDelete(subject, run, parent);
    submit(subject, outcome, sizes.apply(subject, outcome, counted), run, parent);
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
        step(Kind.COMMIT, COMMIT, commit, run).action(COMMIT.action()).hints(COMMIT.hints());
    return target -> step.target(target).inputs(List.of()).build();
  }

  private void takeKeyedDelete(Subject next, Run run, @Nullable Long parent) throws SQLException {
    KeyedDelete kept = keyedDelete;
    keyedDelete = null;
    if (kept != null && next.kind().fills()) {
      Subject delete = resolve(Kind.DELETE, kept.statement(), kept.statement().action());
      if (delete != null && delete.target().path().equals(next.target().path())) {
        submit(delete, kept.outcome(), Sizes.Change.NONE, run, parent);
      }
    }
  }

  private void submit(
      Subject subject, Outcome outcome, Sizes.Change change, Run run, @Nullable Long parent)
      throws SQLException {
    boolean inTransaction = link.transaction.isOpen();
    StepBuilder step =
        step(subject.kind(), subject.statement(), outcome, run)
            .action(subject.action())
            .hints(subject.hints())
            .parent(parent)
            .config(link.database.config())
            .target(subject.target())
            .inputs(subject.inputs())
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

  private static StepBuilder step(Kind kind, SqlStatement statement, Outcome outcome, Run run) {
    return StepBuilder.builder()
        .kind(kind)
        .statement(statement)
        .run(run)
        .number(run.nextNumber())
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
    String id = named != null ? named : link.settings.get(Setting.RUN_ID).orElse(null);
    return link.history().ledger().run(id, link.settings.get(Setting.RUN_LABEL).orElse(null));
  }
}
