package dev.havnperf.core.history;

import dev.havnperf.core.plan.PlanNode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A bounded queue of lines, in which a line replaces the one that it amends. Thread-safe. */
final class PendingLines {
  private static final long CAPACITY_BYTES = 16 << 20;

  /** Roughly the heap that an entry, a plan node, an upstream or an operation takes. */
  private static final int PART_BYTES = 400;

  private final Map<Key, Queued> lines = new LinkedHashMap<>();
  private long bytes;

  /** False where the queue is full and the line was dropped. */
  synchronized boolean add(JournalLine line) {
    Key key = Key.of(line);
    if (!remove(key) && bytes >= CAPACITY_BYTES) {
      return false;
    }
    Queued queued =
        new Queued(line, line.entry() instanceof Build build ? bytesOf(build) : PART_BYTES);
    lines.put(key, queued);
    bytes += queued.bytes();
    return true;
  }

  /** The lines in the order written, without removing them. */
  synchronized List<JournalLine> peek() {
    return lines.values().stream().map(Queued::line).toList();
  }

  /** Removes these lines, but no amendment that was queued since. */
  synchronized void removeAll(List<JournalLine> done) {
    for (JournalLine line : done) {
      Key key = Key.of(line);
      Queued queued = lines.get(key);
      if (queued != null && queued.line().written() == line.written()) {
        remove(key);
      }
    }
  }

  private boolean remove(Key key) {
    Queued removed = lines.remove(key);
    bytes -= removed == null ? 0 : removed.bytes();
    return removed != null;
  }

  private static long bytesOf(Build build) {
    long parts =
        2L
            + build.upstreams().size()
            + build.operations().size()
            + (build.plan() == null ? 0 : nodes(build.plan()));
    return parts * PART_BYTES
        + (build.details().sql() == null ? 0 : build.details().sql().length());
  }

  private static int nodes(PlanNode plan) {
    int nodes = 1;
    for (PlanNode child : plan.children()) {
      nodes += nodes(child);
    }
    return nodes;
  }

  private record Queued(JournalLine line, long bytes) {}

  /** What a later line must share with an earlier one to replace it. */
  record Key(EntryType type, String id) {
    static Key of(JournalLine line) {
      return new Key(line.type(), line.entry().id());
    }
  }
}
