package dev.havnperf.core.history;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A bounded queue of lines, in which a line replaces the one that it amends. Thread-safe. */
final class PendingLines {
  private static final int CAPACITY = 10_000;

  private final Map<Key, JournalLine> lines = new LinkedHashMap<>();

  /** False where the queue is full and the line was dropped. */
  synchronized boolean add(JournalLine line) {
    Key key = Key.of(line);
    if (lines.remove(key) == null && lines.size() >= CAPACITY) {
      return false;
    }
    lines.put(key, line);
    return true;
  }

  /** The lines in the order written, without removing them. */
  synchronized List<JournalLine> peek() {
    return List.copyOf(lines.values());
  }

  /** Removes these lines, but no amendment that was queued since. */
  synchronized void remove(List<JournalLine> done) {
    for (JournalLine line : done) {
      lines.computeIfPresent(
          Key.of(line), (key, queued) -> queued.written() == line.written() ? null : queued);
    }
  }

  /** What a later line must share with an earlier one to replace it. */
  record Key(EntryType type, String id) {
    static Key of(JournalLine line) {
      return new Key(line.type(), line.entry().id());
    }
  }
}
