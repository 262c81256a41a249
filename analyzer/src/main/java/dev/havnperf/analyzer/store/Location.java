package dev.havnperf.analyzer.store;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Where one history is kept.
 *
 * @param folder its history folder, which may not exist yet
 * @param warehouse the database file that it is about, where that is known and exists; it is read
 *     only where there is no folder
 */
public record Location(Path folder, @Nullable Path warehouse) {

  /** The path by which a user knows it. */
  public Path path() {
    return warehouse == null ? folder : warehouse;
  }
}
