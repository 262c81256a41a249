package dev.havnperf.core.capture;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.havnperf.core.capture.assembly.Kind;
import dev.havnperf.core.capture.catalog.Input;
import dev.havnperf.core.capture.catalog.Known;
import dev.havnperf.core.capture.catalog.Size;
import dev.havnperf.core.capture.engine.EngineConfig;
import dev.havnperf.core.capture.engine.Probes;
import dev.havnperf.core.sql.Action;
import dev.havnperf.core.sql.Relation;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the catalog current from one connection's statements, and says how large each left its
 * target. A small build that replaces its table costs no query. Not thread-safe.
 */
final class Sizes {
  /** As in {@link Step}. */
  record Change(@Nullable Size before, @Nullable Size after, boolean refills) {
    static final Change NONE = new Change(null, null, false);
  }

  private static final long SLOW_NANOS = Duration.ofMillis(400).toNanos();
  private static final int MAX_COUNTED = 16;

  private final Link link;

  Sizes(Link link) {
    this.link = link;
  }

  /** Whether the target of a statement that has yet to run exists. */
  boolean exists(Subject subject, boolean mayQuery) {
    Relation relation = requireNonNull(subject.target().relation());
    boolean known = link.scope.get(relation) != null;
    boolean trusted =
        !subject.kind().builds() || (known && !link.database.catalog().mayHoldGhosts());
    // A miss makes DuckDB search every database for a like name, which takes their snapshots.
    boolean harmless = !link.transaction.isOpen() || link.database.attached().size() == 1;
    try {
      return (trusted || !mayQuery || !harmless)
          ? known
          : Probes.exists(link.connection(), relation.sql());
    } catch (SQLException aborted) {
      return known;
    }
  }

  /** A merge does not tell its inserts from its updates, so its target is counted beforehand. */
  @Nullable Size countBefore(Subject subject) {
    boolean needed = isUpsert(subject) && subject.known().view() == null;
    return needed && isSafeToName(writtenName(subject)) ? count(subject) : null;
  }

  /** Takes in a statement that has run. */
  Change apply(Subject subject, Outcome outcome, @Nullable Size counted) {
    Relation relation = subject.target().relation();
    Known known = subject.known();
    Size rows = Size.exactly(outcome.rows());
    if (relation == null) {
      return new Change(null, rows, false);
    }
    Size earlier = lastSize(relation);
    if (outcome.error() != null) {
      return new Change(earlier, null, known.emptied());
    }
    Action action = subject.action();
    if (action instanceof Action.CreateTable create) {
      // A PIVOT or an EXPLAIN ANALYZE gives no count. A temporary namesake would be counted
      // instead.
      boolean hidden =
          !relation.isTemporary() && link.scope.get(Relation.temporary(relation.name())) != null;
      boolean uncounted = rows == null && create.content() == Action.Content.QUERY;
      Size size = uncounted && outcome.mayQuery() && !hidden ? count(subject) : rows;
      boolean empty =
          create.content() != Action.Content.QUERY && (size == null || size.rows() == 0);
      put(relation, empty ? known.emptiedFrom(earlier) : known.filled(size));
      return new Change(earlier, size, false);
    } else if (action instanceof Action.Rename rename) {
      Relation renamed = relation.renamed(rename.newName());
      Size replaced = lastSize(renamed);
      put(relation, null);
      put(renamed, known);
      return new Change(replaced, known.size(), false);
    }
    return switch (subject.kind()) {
      case INSERT, MERGE -> fill(subject, relation, outcome, counted);
      case UPDATE -> update(subject, relation, outcome);
      case DELETE, TRUNCATE -> delete(subject, relation, outcome.rows());
      default -> {
        put(relation, subject.kind() == Kind.DROP ? null : known);
        yield Change.NONE;
      }
    };
  }

  /** Rows came or went outside any build: about this many more, as far as is known. */
  void disturb(Relation relation, long more) {
    Known known = link.scope.get(relation);
    if (known == null) {
      return;
    }
    Size size = known.emptied() ? new Size(0, false) : known.size();
    put(relation, (size == null ? known : known.withSize(size.plus(more))).disturbed());
  }

  /**
   * What a statement read. Its tables are counted where it was slow enough to afford that, since an
   * appender or another connection may have filled them unseen.
   */
  List<Input> inputsAfter(Subject subject, Outcome outcome) {
    if (!outcome.mayQuery()
        || outcome.measurement().nanos() < SLOW_NANOS
        || subject.inputs().size() > MAX_COUNTED) {
      return subject.inputs();
    }
    return subject.inputs().stream()
        .map(input -> input.path().equals(subject.target().path()) ? input : counted(input))
        .toList();
  }

  private Input counted(Input input) {
    Relation relation = input.relation();
    Known known = relation == null ? null : link.scope.get(relation);
    if (relation == null || known == null || known.view() != null || input.isStaging()) {
      return input;
    }
    Size size = isSafeToName(relation.sql()) ? count(relation, relation.sql()) : null;
    if (size == null) {
      return input;
    }
    put(relation, size.rows() == 0 ? known.withSize(size) : known.filled(size));
    return new Input(input.path(), relation, known.withSize(size), input.direct());
  }

  /** On DuckDB 2.0 naming a table that does not exist aborts the transaction. */
  private boolean isSafeToName(String table) {
    try {
      return !link.transaction.isOpen() || Probes.exists(link.connection(), table);
    } catch (SQLException aborted) {
      return false;
    }
  }

  private Change fill(Subject subject, Relation relation, Outcome outcome, @Nullable Size counted) {
    Known known = subject.known();
    Long rows = outcome.rows();
    Size after = outcome.mayQuery() ? count(subject) : null;
    Size before = counted;
    if (!isUpsert(subject) && after != null && rows != null) {
      before = after.plus(-rows);
    } else if (before == null) {
      before = known.emptied() ? new Size(0, true) : known.size();
    }
    boolean refills = known.emptied() && before != null && before.rows() == 0;
    if (after == null && before != null && rows != null && (refills || !isUpsert(subject))) {
      after = before.plus(rows);
    }
    put(relation, after == null ? known.disturbed() : known.filled(after));
    return new Change(refills ? known.formerSize() : before, after, refills);
  }

  private Change update(Subject subject, Relation relation, Outcome outcome) {
    Known known = subject.known();
    boolean isBuild = requireNonNullElse(outcome.rows(), 0L) > 1 || !subject.inputs().isEmpty();
    Size counted = isBuild && outcome.mayQuery() ? count(subject) : null;
    Size size = counted != null ? counted : known.size();
    put(relation, known.withSize(size));
    return new Change(size, size, false);
  }

  private Change delete(Subject subject, Relation relation, @Nullable Long rows) {
    Known known = subject.known();
    Size size = known.size();
    if (!(subject.action() instanceof Action.Delete delete) || delete.reach() == Action.Reach.ALL) {
      Size before =
          rows == null || (rows == 0 && known.emptied()) ? lastSize(relation) : Size.exactly(rows);
      put(relation, known.emptiedFrom(before));
      return new Change(before, new Size(0, true), false);
    }
    Size after = size == null || rows == null ? null : size.plus(-rows);
    boolean changed = rows == null || rows > 0;
    put(relation, !changed ? known : after == null ? known.disturbed() : known.filled(after));
    return new Change(size, after, false);
  }

  private @Nullable Size count(Subject subject) {
    return count(requireNonNull(subject.target().relation()), writtenName(subject));
  }

  /** Null where counting would go to a server, or the transaction is aborted. */
  private @Nullable Size count(Relation relation, String name) {
    try {
      EngineConfig config = link.database.config();
      boolean isNative =
          relation.isTemporary()
              || (config != null && config.nativeCatalogs().contains(relation.catalog()));
      return isNative ? new Size(Probes.count(link.connection(), name), true) : null;
    } catch (SQLException e) {
      return null;
    }
  }

  /** DuckDB resolves this as it does for the statement, whatever our catalog believes. */
  private static String writtenName(Subject subject) {
    return ((Action.OnRelation) subject.action()).target().sql();
  }

  private static boolean isUpsert(Subject subject) {
    return subject.kind() == Kind.MERGE
        || (subject.action() instanceof Action.Insert insert && insert.upsert());
  }

  private @Nullable Size lastSize(Relation relation) {
    if (!relation.isTemporary()) {
      return link.database.catalog().lastSize(relation);
    }
    Known known = link.scope.get(relation);
    return known == null ? null : known.size();
  }

  private void put(Relation relation, @Nullable Known known) {
    link.scope.put(relation, known, link.transaction.isOpen());
  }
}
