package dev.havnperf.analyzer.regression;

import dev.havnperf.core.history.Build;
import dev.havnperf.core.history.BuildDetails;
import dev.havnperf.core.history.Materialization;
import java.time.Instant;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The figures of one successful build, without its plan and SQL: cheap enough to read by the
 * million.
 */
record Sample(
    String id,
    Instant finishedAt,
    double durationMs,
    boolean incremental,
    @Nullable Boolean fullRefresh,
    boolean planCaptured,
    @Nullable Long rowsScanned,
    @Nullable Long rowsIn,
    @Nullable Long rowsOut,
    @Nullable Long rowsProduced,
    @Nullable Long spillBytes,
    @Nullable Double processCpuMs,
    @Nullable Long gcTimeMs,
    @Nullable Integer overlappingBuilds,
    @Nullable String duckdbVersion,
    @Nullable Integer threads) {

  static Sample of(Build build) {
    BuildDetails details = build.details();
    return new Sample(
        build.id(),
        build.at(),
        (double) build.durationMs(),
        build.materialized() == Materialization.INCREMENTAL,
        build.fullRefresh(),
        build.planCaptured(),
        build.rowsScanned(),
        build.rowsIn(),
        build.rowsOut(),
        build.rowsProduced(),
        build.spillBytes(),
        details.processCpuMs(),
        details.gcTimeMs(),
        details.overlappingBuilds(),
        details.duckdbVersion(),
        details.threads());
  }

  /** DuckDB's version and its thread count both change how rows scanned are counted. */
  boolean countsScansLike(Sample other) {
    return Objects.equals(duckdbVersion, other.duckdbVersion)
        && Objects.equals(threads, other.threads);
  }
}
