package dev.havnperf.analyzer.query;

import dev.havnperf.core.history.RunPart;
import dev.havnperf.core.settings.Setting;
import dev.havnperf.core.settings.Settings;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Which runs are over at one moment. A process that crashed never ends its run, so one that has
 * gone quiet counts as ended. Immutable.
 */
public final class RunEnds {
  private final Instant quietSince;
  private final Set<String> open = new HashSet<>();
  private final Set<String> active = new HashSet<>();

  public RunEnds(List<RunPart> parts, Settings settings, Instant now) {
    quietSince = now.minusSeconds(settings.get(Setting.RUN_IDLE_SECONDS));
    for (RunPart part : parts) {
      if (!part.ended()) {
        (part.at().isAfter(quietSince) ? active : open).add(part.pipelineRunId());
      }
    }
  }

  public boolean hasEnded(String runId, Instant lastBuiltAt) {
    return !active.contains(runId) && !(open.contains(runId) && lastBuiltAt.isAfter(quietSince));
  }
}
