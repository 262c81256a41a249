package dev.havnperf.analyzer.schedule;

import dev.havnperf.core.history.Build;
import dev.havnperf.core.history.BuildBuilder;
import dev.havnperf.core.history.BuildDetails;
import dev.havnperf.core.history.Materialization;
import dev.havnperf.core.history.Status;
import dev.havnperf.core.history.Upstream;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.util.Arrays;

/** Builds placed on a worker at exact times. */
public final class Timed {
  private static final OffsetDateTime START = OffsetDateTime.parse("2026-03-01T02:00:00Z");

  private Timed() {}

  public static Build build(String model, String worker, long from, long to, String... upstreams) {
    return BuildBuilder.builder()
        .id(model + "@" + from)
        .modelPath(model)
        .pipelineRunId("run")
        .status(Status.SUCCESS)
        .materialized(Materialization.TABLE)
        .startedAt(START.plus(Duration.ofMillis(from)))
        .finishedAt(START.plus(Duration.ofMillis(to)))
        .durationMs(to - from)
        .details(BuildDetails.UNKNOWN.withThread(worker))
        .upstreams(
            Arrays.stream(upstreams)
                .map(name -> new Upstream(name, Upstream.Kind.TABLE, true, null, null))
                .toList())
        .build();
  }
}
