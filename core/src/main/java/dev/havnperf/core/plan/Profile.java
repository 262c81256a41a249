package dev.havnperf.core.plan;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What DuckDB's profiler says of one statement. A figure that it did not give is null.
 *
 * @param plan cut to size; everything else here is taken from the whole plan
 * @param fingerprint equal for plans of one shape, whatever their literals and figures
 * @param rowsScannedEstimated the engine is known to miscount one of these scans
 * @param rowsProduced the rows that reached the operator that writes
 * @param peakBufferBytes a high-water mark, which includes what the database already held
 * @param peakTempBytes the high-water mark of the temp directory
 * @param peaksAreOwn the two marks started afresh with this statement, as they do from DuckDB 2.0;
 *     before that a small statement inherits those of the last large one
 * @param allocatedBytes memory allocated for this statement
 * @param cpuTimeMs wall time in operators, summed over threads
 */
public record Profile(
    PlanNode plan,
    List<TopOperator> topOperators,
    String fingerprint,
    List<Scan> scans,
    @Nullable Long rowsScanned,
    boolean rowsScannedEstimated,
    @Nullable Long rowsProduced,
    @Nullable Long peakBufferBytes,
    @Nullable Long peakTempBytes,
    boolean peaksAreOwn,
    @Nullable Long allocatedBytes,
    @Nullable Long bytesRead,
    @Nullable Long bytesWritten,
    @Nullable Double cpuTimeMs,
    @Nullable Double planningMs) {

  /**
   * One read of a table or of a table function.
   *
   * @param operator {@code SEQ_SCAN}, or the function, such as {@code READ_PARQUET}
   * @param files the first few files that it opened; DuckDB 1.4 names none
   * @param rowsKept the rows that it passed on
   * @param complete it is known to have passed on all that there is, so {@code rowsKept} is the
   *     size of its input
   */
  public record Scan(
      String operator,
      @Nullable String table,
      List<String> files,
      @Nullable Long rowsScanned,
      @Nullable Long rowsKept,
      boolean complete) {}
}
