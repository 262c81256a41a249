package dev.havnperf.analyzer.store;

import dev.havnperf.core.history.Build;
import dev.havnperf.core.history.BuildBuilder;
import dev.havnperf.core.history.BuildDetails;
import dev.havnperf.core.history.Materialization;
import dev.havnperf.core.history.Status;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.UUID;

/** Made-up builds, for tests of logic that needs no real pipeline. */
public final class Builds {
  public static final String WAREHOUSE = "wh.duckdb";

  private Builds() {}

  /** A successful full build of a table. Change the rest with its withers. */
  public static Build of(String model, String run, Instant start, long durationMs) {
    return BuildBuilder.builder()
        .id(UUID.randomUUID().toString())
        .modelPath(model)
        .pipelineRunId(run)
        .status(Status.SUCCESS)
        .materialized(Materialization.TABLE)
        .fullRefresh(true)
        .startedAt(start.atOffset(ZoneOffset.UTC))
        .finishedAt(start.plusMillis(durationMs).atOffset(ZoneOffset.UTC))
        .durationMs(durationMs)
        .details(BuildDetails.UNKNOWN.withWarehouse(WAREHOUSE))
        .build();
  }

  /** A build in a run of its own, some hours before {@link TestHistory#NOW}. */
  public static Build hoursAgo(int hours, String model, long durationMs) {
    return of(model, "run-" + hours, TestHistory.NOW.minus(Duration.ofHours(hours)), durationMs);
  }
}
