package dev.havnperf.analyzer.web;

import dev.havnperf.analyzer.query.Run;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Hands over each run as it ends, oldest first. Of those that had ended before it began to watch,
 * only the latest. Not thread-safe.
 */
public final class RunWatch {
  private static final Duration RETRY_AFTER = Duration.ofMinutes(1);

  /** Sends what is due for a run, and whatever is still owed for earlier ones. */
  public interface Sender {
    /**
     * Returns whether all of it arrived.
     *
     * @param retry this run has been handed over before
     */
    boolean send(String runId, boolean retry);
  }

  /** A run that goes on under the same id ends a second time. */
  private record Ending(String runId, long builds) {
    static Ending of(Run run) {
      return new Ending(run.pipelineRunId(), run.builds());
    }
  }

  private final LiveViews live;
  private final Clock clock;
  private final Sender sender;
  private final Set<Ending> handedOver = new HashSet<>();
  private Instant retryAt = Instant.MAX;

  public RunWatch(LiveViews live, Clock clock, Sender sender) {
    this.live = live;
    this.clock = clock;
    this.sender = sender;
    live.endedRuns().stream().skip(1).map(Ending::of).forEach(handedOver::add);
  }

  public void poll() {
    List<Ending> newestFirst = live.endedRuns().stream().map(Ending::of).toList();
    handedOver.retainAll(Set.copyOf(newestFirst));
    for (int i = newestFirst.size() - 1; i >= 0; i--) {
      if (handedOver.add(newestFirst.get(i))) {
        send(newestFirst.get(i), false);
      }
    }
    if (!newestFirst.isEmpty() && !clock.instant().isBefore(retryAt)) {
      send(newestFirst.get(0), true);
    }
  }

  private void send(Ending ending, boolean retry) {
    boolean arrived = false;
    try {
      arrived = sender.send(ending.runId(), retry);
    } finally {
      retryAt = arrived ? Instant.MAX : clock.instant().plus(RETRY_AFTER);
    }
  }
}
