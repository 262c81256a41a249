package dev.havnperf.core.history;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The layout of a history folder, and the version of its format. */
public record HistoryFolder(Path path) {
  /** The format that this release writes, in the folder and in {@code _havn}. */
  public static final int FORMAT = 1;

  /** What a history folder's name ends in, unless the {@code dir} setting names it. */
  public static final String SUFFIX = ".havn";

  private static final String FORMAT_FILE = "format";
  private static final String JOURNALS = "journal";

  /** Where a warehouse file's history lives by default. */
  public static Path beside(Path warehouse) {
    return warehouse.resolveSibling(warehouse.getFileName() + SUFFIX);
  }

  public static boolean exists(Path path) {
    return Files.isRegularFile(path.resolve(FORMAT_FILE));
  }

  /** Creates the folder unless it exists, and makes sure that this release may write to it. */
  public void create() throws IOException {
    if (!exists(path)) {
      Files.createDirectories(path);
      AtomicFile.write(path.resolve(FORMAT_FILE), FORMAT + "\n");
    }
    checkFormat();
  }

  /** Fails for a history that this release would misread. */
  public void checkFormat() throws IOException {
    Path file = path.resolve(FORMAT_FILE);
    String format = Files.readString(file).strip();
    if (!format.matches("[0-9]{1,9}")) {
      throw new IOException(file + " should hold a format number such as " + FORMAT);
    }
    if (Integer.parseInt(format) > FORMAT) {
      throw new IOException(newerFormat(path.toString(), format));
    }
  }

  /** Says that a history is ahead of this release. */
  public static String newerFormat(String history, String format) {
    return history
        + " has history format "
        + format
        + " and this release knows format "
        + FORMAT
        + "; upgrade havn-perf";
  }

  /** The journals of one warehouse, or for null those of entries that belong to none. */
  public JournalFolder journals(@Nullable String warehouse) {
    Path root = path.resolve(JOURNALS);
    return new JournalFolder(
        warehouse == null ? root : root.resolve(fileName(warehouse)), warehouse);
  }

  /** The journals of every warehouse that has any, and of none. */
  public List<JournalFolder> allJournals() throws IOException {
    JournalFolder root = journals(null);
    List<JournalFolder> all = new ArrayList<>();
    if (Files.isDirectory(root.path())) {
      all.add(root);
      try (Stream<Path> children = Files.list(root.path())) {
        children
            .filter(child -> child.getFileName().toString().matches("([\\w.+-]|%\\p{XDigit}{2})+"))
            .filter(Files::isDirectory)
            .sorted()
            .forEach(
                child ->
                    all.add(
                        new JournalFolder(
                            child, URLDecoder.decode(child.getFileName().toString(), UTF_8))));
      }
    }
    return all;
  }

  /** Where the analyzer keeps what it has compacted. */
  public Path snapshot() {
    return path.resolve("snapshot");
  }

  // Percent-encoding keeps any name one path segment, on every file system and in every locale.
  private static String fileName(String warehouse) {
    return URLEncoder.encode(warehouse, UTF_8).replace("*", "%2A").replaceAll("^\\.|\\.$", "%2E");
  }
}
