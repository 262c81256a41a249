package dev.havnperf.core.history;

import dev.havnperf.core.settings.Setting;
import dev.havnperf.core.settings.Settings;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/**
 * The state file: a line a model, so that the recorder never has to read the history. Thread-safe.
 */
public final class ModelStates {
  private static final int MAX_MODELS = 50_000;
  private static final int MAX_AMENDABLE_BUILDS = 1_000;

  private final Path file;
  private final Settings settings;
  private final Map<String, ModelState> unsaved = new HashMap<>();
  private final Map<String, Undo> amendable = new LinkedHashMap<>();
  private @Nullable Properties saved;
  private int slowBuilds;

  ModelStates(Path file, Settings settings) {
    this.file = file;
    this.settings = settings;
  }

  public synchronized ModelState get(String model) {
    ModelState state = unsaved.get(model);
    if (state != null) {
      return state;
    }
    String text = saved().getProperty(model);
    return text == null ? ModelState.UNKNOWN : ModelState.decode(text);
  }

  /** The state that a build started from, even if that build has been written since. */
  public synchronized ModelState before(String model, String buildId) {
    Undo undo = amendable.get(buildId);
    return undo != null && undo.model().equals(model) ? undo.before() : get(model);
  }

  /** How many of the builds written so far took much longer than their model's earlier ones. */
  public synchronized int slowBuilds() {
    return slowBuilds;
  }

  synchronized void record(Build build) {
    retract(build.id());
    if (!build.succeeded() || unsaved.size() >= MAX_MODELS) {
      return;
    }
    ModelState before = get(build.modelPath());
    boolean slow = SlowBuildRule.of(settings).isSlow(build.durationMs(), before.baselineFor(build));
    ModelState after = before.after(build, slow, settings.get(Setting.REGRESSION_LOOKBACK));
    unsaved.put(build.modelPath(), after);
    slowBuilds += slow ? 1 : 0;
    amendable.put(build.id(), new Undo(build.modelPath(), before, after, slow));
    if (amendable.size() > MAX_AMENDABLE_BUILDS) {
      amendable.remove(amendable.keySet().iterator().next());
    }
  }

  synchronized void retract(String buildId) {
    Undo undo = amendable.remove(buildId);
    if (undo != null) {
      slowBuilds -= undo.slow() ? 1 : 0;
      if (get(undo.model()).equals(undo.after())) {
        unsaved.put(undo.model(), undo.before());
      }
    }
  }

  /**
   * Merges the changes into the file, which another process may have written meanwhile, and drops
   * the models last built before {@code cutoff}. Builds go on while the disk is busy.
   */
  void save(Instant cutoff) throws IOException {
    Map<String, ModelState> changes;
    synchronized (this) {
      changes = Map.copyOf(unsaved);
    }
    if (changes.isEmpty()) {
      return;
    }
    Properties merged = read();
    changes.forEach((model, state) -> merged.setProperty(model, state.encode()));
    long firstDay = LocalDate.ofInstant(cutoff, ZoneOffset.UTC).toEpochDay() - 1;
    merged
        .values()
        .removeIf(text -> ModelState.decode((String) text).lastBuiltDay() < Math.max(1, firstDay));
    if (merged.size() > MAX_MODELS) {
      merged.keySet().retainAll(changes.keySet());
    }
    AtomicFile.write(file, merged);
    synchronized (this) {
      saved = merged;
      changes.forEach(unsaved::remove);
    }
  }

  private Properties saved() {
    if (saved == null) {
      saved = read();
    }
    return saved;
  }

  private Properties read() {
    try {
      return AtomicFile.read(file);
    } catch (IOException | IllegalArgumentException e) {
      // A folder that cannot be read cannot be written either, and the journal reports that.
      return new Properties();
    }
  }

  private record Undo(String model, ModelState before, ModelState after, boolean slow) {}
}
