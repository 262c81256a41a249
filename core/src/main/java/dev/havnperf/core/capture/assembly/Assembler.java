package dev.havnperf.core.capture.assembly;

import static java.util.Objects.requireNonNull;

import dev.havnperf.core.capture.catalog.Input;
import dev.havnperf.core.capture.catalog.Known;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Decides which build each of one connection's steps belongs to. Only the ledger's backlog calls
 * it, one step at a time.
 */
public final class Assembler {
  private static final int MAX_PRELUDE = 32;

  /** A drop or a create from longer ago would make a build seem to start long before it did. */
  private static final Duration LONGEST_LEAD = Duration.ofSeconds(5);

  private static final Duration LONGEST_GAP = Duration.ofMinutes(1);

  private static final Pattern PUT_ASIDE =
      Pattern.compile("_+(old|bak|backup|prev|previous|archive|archived)(_?\\d+)?|_+\\d{6,}");

  private final Origin origin;
  private final Drafts drafts;
  private final PartReader reader;
  private final Deque<Step> prelude = new ArrayDeque<>();
  private final Set<Draft> uncommitted = new LinkedHashSet<>();
  private @Nullable Draft latest;
  private @Nullable Draft latestModel;
  private @Nullable Draft modelBefore;

  Assembler(Origin origin, Drafts drafts) {
    this.origin = origin;
    this.drafts = drafts;
    this.reader = new PartReader(origin);
  }

  void add(Step step) {
    switch (step.kind()) {
      case CREATE_TABLE, ALTER -> remember(step);
      case DROP -> drop(step);
      case RENAME -> rename(step);
      default -> write(step);
    }
  }

  /**
   * Settles the builds of a transaction.
   *
   * @param commit the commit as a step, given the build that it belongs to
   */
  void transactionEnded(boolean committed, @Nullable Function<Target, Step> commit) {
    uncommitted.removeIf(draft -> draft.absorbed);
    List<Draft> builds = uncommitted.stream().filter(draft -> draft.produces).toList();
    // A commit writes the data, which takes time; among several builds it cannot be shared fairly.
    if (commit != null && builds.size() == 1) {
      Draft only = builds.get(0);
      Step step = commit.apply(only.target);
      only.note(step, reader.read(step));
      drafts.changed(only);
    }
    markUncommitted(!committed);
    uncommitted.clear();
    if (!committed) {
      prelude.clear();
    }
  }

  /** Says whether the open transaction's builds are to count as rolled back. */
  void markUncommitted(boolean rolledBack) {
    for (Draft draft : uncommitted) {
      if (draft.rolledBack != rolledBack) {
        draft.rolledBack = rolledBack;
        drafts.changed(draft);
      }
    }
  }

  private void write(Step step) {
    Part part = reader.read(step);
    Draft earlier = step.kind().creates() ? null : drafts.of(step.target().id());
    Draft draft =
        earlier != null && continues(earlier, step, part) ? earlier : new Draft(step, origin);
    if (draft.stage == Draft.Stage.EMPTIED
        && latest != null
        && !draft.equals(latest)
        && !readsStaging(step)) {
      // All tables were emptied first and are filled one by one: this build starts only now.
      draft.parts.removeIf(Part::empties);
    }
    for (Input input : step.inputs()) {
      Draft staging = stagingDraft(input, step);
      if (staging != null && (step.kind() != Kind.CREATE_VIEW || step.target().isStaging())) {
        consume(draft, staging);
      }
    }
    takePrelude(draft, step.target().path(), step);
    draft.write(step, part);
    if (step.kind().fills() && !step.failed()) {
      draft = joinWindows(draft);
    }
    if (step.target().relation() != null) {
      drafts.put(step.target().id(), draft);
    }
    touched(draft, step);
  }

  /** Whether a write is more of the work that the target's last build began. */
  private boolean continues(Draft draft, Step step, Part part) {
    if (!draft.isOpenIn(step.run())) {
      return false;
    }
    if (step.target().isStaging()) {
      return !step.empties();
    }
    boolean sameTransaction = uncommitted.contains(draft);
    boolean adjacent = latest == null || draft.equals(latest);
    boolean sameWorker =
        draft.origin.equals(origin) || draft.threadId == step.measurement().threadId();
    boolean sameStaging =
        step.inputs().stream()
            .anyMatch(input -> input.known() != null && draft.hasRead(input.known().id()));
    boolean repeats = draft.parts.stream().anyMatch(done -> done.sql().equals(part.sql()));
    if (!sameWorker || repeats || (step.empties() && draft.produces)) {
      return false;
    }
    return switch (draft.stage) {
      case EMPTIED -> step.kind().fills();
      case CLEARED -> sameStaging || sameTransaction || followsClearing(draft, step, adjacent);
      case CREATED -> step.refills() && adjacent;
      case FILLED ->
          (sameStaging && !draft.fullRefresh && !isNextWindow(draft, part))
              || (sameTransaction && extendsInTransaction(step, part));
    };
  }

  /** A delete from long ago was housekeeping, and no part of the insert that comes now. */
  private static boolean followsClearing(Draft draft, Step step, boolean adjacent) {
    if (!step.kind().fills()) {
      return adjacent && !draft.produces && isRecent(draft.finishedAt(), step);
    }
    Duration pause = Duration.between(draft.finishedAt(), step.measurement().startedAt());
    return (adjacent || !draft.produces)
        && (readsStaging(step) || pause.compareTo(LONGEST_GAP) <= 0);
  }

  private static boolean isNextWindow(Draft draft, Part part) {
    return part.kind() != Kind.INSERT && draft.fingerprints().contains(part.fingerprint());
  }

  /** A delete or a merge starts another round; one more insert or a last touch does not. */
  private static boolean extendsInTransaction(Step step, Part part) {
    return (step.kind() == Kind.INSERT && !step.isUpsert())
        || (step.kind() == Kind.UPDATE && part.upstreams().isEmpty() && !readsStaging(step));
  }

  private static boolean readsStaging(Step step) {
    return step.inputs().stream().anyMatch(Input::isStaging);
  }

  private @Nullable Draft stagingDraft(Input input, Step step) {
    Known known = input.known();
    if (known == null || !input.isStaging() || known.id() == step.target().id()) {
      return null;
    }
    Draft staging = drafts.of(known.id());
    return staging == null || staging.error() != null ? null : staging;
  }

  private void consume(Draft draft, Draft staging) {
    if (!draft.hasRead(staging.target.id())) {
      draft.consume(staging);
      drafts.changed(staging);
    }
  }

  /** Folds a round of delete and insert, or of merge, into the one before if both are windows. */
  private Draft joinWindows(Draft round) {
    long id = round.target.id();
    Windows windows = drafts.windowsOf(id);
    boolean isRound = !round.fullRefresh && (round.deleted || round.merged || round.microbatch);
    if (!isRound || round.snapshot || (windows != null && windows.build().equals(round))) {
      return round;
    }
    Draft previous = round.equals(latestModel) ? modelBefore : latestModel;
    if (windows != null
        && windows.take(round, previous == null || previous.equals(windows.build()))) {
      drafts.changed(round);
      return windows.build();
    }
    drafts.putWindows(id, new Windows(round));
    return round;
  }

  private void rename(Step step) {
    Target from = step.target();
    Target to = requireNonNull(step.renamedTo());
    Draft draft = drafts.of(from.id());
    if (!step.failed()) {
      moveBack(drafts.takeMoveFrom(to.path()), draft);
    }
    if (draft == null || !draft.isOpenIn(step.run()) || !isSwappedIn(draft, from, to)) {
      remember(step);
      return;
    }
    if (!from.isStaging() && !step.failed()) {
      drafts.moved(new Drafts.Move(draft, from, draft.before));
    }
    takePrelude(draft, to.path(), step);
    draft.note(step, reader.read(step));
    draft.target = to;
    draft.before = step.before();
    draft.settled = !to.isStaging();
    touched(draft, step);
  }

  /** Tells a new table taking its place from an old one being put aside. */
  private static boolean isSwappedIn(Draft draft, Target from, Target to) {
    if (!draft.fullRefresh || !draft.produces || draft.settled) {
      return false;
    }
    boolean putAside =
        to.path().startsWith(from.path())
            && PUT_ASIDE.matcher(to.path().substring(from.path().length())).matches();
    return from.stagingName() != null || (to.stagingName() == null && !putAside);
  }

  /** Another table took the name that a rename left free, so that rename only made room. */
  private void moveBack(Drafts.@Nullable Move move, @Nullable Draft incoming) {
    if (move != null && !move.draft().equals(incoming)) {
      Draft draft = move.draft();
      draft.target = move.from();
      draft.before = move.before();
      draft.parts.removeIf(part -> part.kind() == Kind.RENAME);
      uncommitted.remove(draft);
      drafts.changed(draft);
    }
  }

  /** Dropping its staging table or its backup ends a build; any other drop may begin one. */
  private void drop(Step step) {
    Draft draft = latest;
    boolean tidiesUp =
        draft != null
            && !step.failed()
            && draft.isOpenIn(step.run())
            && isRecent(draft.finishedAt(), step)
            && (draft.hasRead(step.target().id())
                || (draft.settled && isBackupOf(draft, step.target())));
    if (draft != null && tidiesUp) {
      draft.note(step, reader.read(step));
      drafts.changed(draft);
    } else {
      remember(step);
    }
  }

  private static boolean isBackupOf(Draft draft, Target dropped) {
    return dropped.stagingName() != null && dropped.intendedPath().equals(draft.target.path());
  }

  private void remember(Step step) {
    if (!step.failed()) {
      if (prelude.size() == MAX_PRELUDE) {
        prelude.removeFirst();
      }
      prelude.addLast(step);
    }
  }

  /** Adds what was just done to prepare this path, and forgets what was done to others. */
  private void takePrelude(Draft draft, String path, Step step) {
    for (Step earlier : prelude) {
      if (earlier.target().path().equals(path)
          && earlier.run().equals(step.run())
          && isRecent(earlier.measurement().finishedAt(), step)) {
        draft.note(earlier, reader.read(earlier));
      }
    }
    prelude.clear();
  }

  private static boolean isRecent(Instant earlier, Step step) {
    return Duration.between(earlier, step.measurement().startedAt()).compareTo(LONGEST_LEAD) <= 0;
  }

  private void touched(Draft draft, Step step) {
    latest = draft;
    if (!draft.target.isStaging() && !draft.equals(latestModel)) {
      modelBefore = latestModel;
      latestModel = draft;
    }
    if (step.inTransaction()) {
      uncommitted.add(draft);
    }
    drafts.changed(draft);
  }
}
