package dev.havnperf.core.history;

import dev.havnperf.core.log.Warnings;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Copies into {@code _havn} what it has not yet received from the journals. Not thread-safe. */
final class Mirror {
  private static final int BATCH_ENTRIES = 1_000;
  private static final Duration EXPIRY_INTERVAL = Duration.ofHours(1);

  private final Retention retention;
  private final Clock clock;
  private final MirrorProgress ownProgress = new MirrorProgress();
  private Instant nextExpiry = Instant.MIN;

  Mirror(Retention retention, Clock clock) {
    this.retention = retention;
    this.clock = clock;
  }

  /** Copies every process's pending lines, and then those that could not be saved to a journal. */
  void copyPending(JournalFolder folder, List<JournalLine> unsaved, HavnSchema schema)
      throws IOException, SQLException {
    MirrorProgress progress = MirrorProgress.read(folder.progressFile());
    List<JournalFile> journals = folder.files();
    copy(journals, progress, unsaved, schema);
    progress.setForeignBuilds(schema.countForeignBuilds());
    progress.save(folder.progressFile(), journals);
  }

  /** Copies the lines of one writer alone. */
  void copyOwn(List<JournalFile> journals, List<JournalLine> unsaved, HavnSchema schema)
      throws IOException, SQLException {
    copy(journals, ownProgress, unsaved, schema);
  }

  private void copy(
      List<JournalFile> journals,
      MirrorProgress progress,
      List<JournalLine> unsaved,
      HavnSchema schema)
      throws IOException, SQLException {
    Transfer transfer = new Transfer(schema);
    Map<JournalFile, Long> received = new HashMap<>();
    Instant now = clock.instant();
    schema.inTransaction(
        () -> {
          schema.create();
          for (JournalFile journal : journals) {
            if (journal.size() > progress.received(journal)) {
              received.put(journal, transfer.addAll(journal, progress.received(journal)));
            }
          }
          for (JournalLine line : unsaved) {
            transfer.add(line);
          }
          transfer.finish();
          if (!now.isBefore(nextExpiry)) {
            schema.deleteExpired(retention.cutoff(now), clock.getZone());
            nextExpiry = now.plus(EXPIRY_INTERVAL);
          }
        });
    received.forEach(progress::setReceived);
  }

  /** One pass over the pending lines, in bounded memory. */
  private final class Transfer {
    private final HavnSchema schema;
    private final List<Entry> builds = new ArrayList<>();
    // Several processes amend these, so the order of the journals does not say which is last.
    private final Map<PendingLines.Key, JournalLine> others = new HashMap<>();
    private final Set<String> modelsWithNewPlans = new HashSet<>();

    Transfer(HavnSchema schema) {
      this.schema = schema;
    }

    long addAll(JournalFile journal, long offset) throws IOException, SQLException {
      try (JournalReader reader = new JournalReader(journal, offset)) {
        for (JournalLine line = reader.next(); line != null; line = reader.next()) {
          add(line);
        }
        if (reader.damagedLines() > 0) {
          Warnings.once(
              "damaged " + journal.path().getParent(),
              "skipped " + reader.damagedLines() + " damaged line(s) in " + journal.path());
        }
        return reader.offset();
      } catch (FileNotFoundException e) {
        // It expired since it was listed.
        return offset;
      }
    }

    void add(JournalLine line) throws SQLException {
      if (!(line.entry() instanceof Build build)) {
        others.merge(PendingLines.Key.of(line), line, (a, b) -> a.written() > b.written() ? a : b);
      } else if (!BuildDetails.HAVN.equals(build.details().source())) {
        // A build that havn wrote came from these tables, and its row stays as havn left it.
        builds.add(build);
        if (build.plan() != null) {
          modelsWithNewPlans.add(build.modelPath());
        }
        if (builds.size() >= BATCH_ENTRIES) {
          schema.replace(builds);
          builds.clear();
        }
      }
    }

    void finish() throws SQLException {
      schema.replace(builds);
      List<Entry> rest =
          others.values().stream()
              .sorted(Comparator.comparingLong(JournalLine::written))
              .map(JournalLine::entry)
              .toList();
      for (int from = 0; from < rest.size(); from += BATCH_ENTRIES) {
        schema.replace(rest.subList(from, Math.min(rest.size(), from + BATCH_ENTRIES)));
      }
      if (!modelsWithNewPlans.isEmpty()) {
        schema.dropOldPlans(modelsWithNewPlans, retention.plans());
      }
    }
  }
}
