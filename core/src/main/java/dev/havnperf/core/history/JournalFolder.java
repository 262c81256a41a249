package dev.havnperf.core.history;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/**
 * One warehouse's journals, with the small files that its recorder keeps beside them.
 *
 * @param warehouse null for the journals of entries that belong to no warehouse
 */
public record JournalFolder(Path path, @Nullable String warehouse) {
  private static final String RETENTION = "retention.properties";

  /** The journals, oldest first. */
  public List<JournalFile> files() {
    String[] names = path.toFile().list((folder, name) -> name.endsWith(JournalFile.SUFFIX));
    return names == null
        ? List.of()
        : Arrays.stream(names).sorted().map(name -> new JournalFile(path.resolve(name))).toList();
  }

  /** How far {@code _havn} has got; empty where no recorder mirrors this warehouse. */
  public Optional<MirrorProgress> mirrorProgress() throws IOException {
    return Files.exists(progressFile())
        ? Optional.of(MirrorProgress.read(progressFile()))
        : Optional.empty();
  }

  /** The retention that the recorder last ran with, which the analyzer cannot see in its URL. */
  public Optional<Retention> retention() throws IOException {
    Properties saved = AtomicFile.read(path.resolve(RETENTION));
    try {
      return Optional.of(
          new Retention(
              Integer.parseInt(saved.getProperty("days", "")),
              Integer.parseInt(saved.getProperty("plans", ""))));
    } catch (NumberFormatException e) {
      return Optional.empty();
    }
  }

  void save(Retention retention) throws IOException {
    if (!retention().equals(Optional.of(retention))) {
      AtomicFile.write(
          path.resolve(RETENTION),
          "days=" + retention.days() + "\nplans=" + retention.plans() + "\n");
    }
  }

  /** Deletes the journals that were last written before {@code cutoff}. */
  void deleteExpired(Instant cutoff) throws IOException {
    for (JournalFile journal : files()) {
      File file = journal.path().toFile();
      if (file.lastModified() < cutoff.toEpochMilli()) {
        Files.deleteIfExists(journal.path());
      }
    }
  }

  Path progressFile() {
    return path.resolve("mirrored.properties");
  }

  Path stateFile() {
    return path.resolve("models.properties");
  }
}
