package dev.havnperf.analyzer.compare;

import io.soabase.recordbuilder.core.RecordBuilder;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What to compare, and how.
 *
 * @param warehouse where tables are looked up; not needed for two Parquet operands
 * @param tolerance the most that two numbers may differ by and still match
 * @param examples how many examples to give of each kind of difference
 * @param memoryLimit in DuckDB's spelling, such as {@code 4GB}
 */
@RecordBuilder
public record CompareRequest(
    Operand a,
    Operand b,
    @Nullable Path warehouse,
    List<String> key,
    @Nullable Double tolerance,
    int examples,
    @Nullable String memoryLimit) {

  public CompareRequest {
    key = Objects.requireNonNullElse(key, List.of());
  }
}
