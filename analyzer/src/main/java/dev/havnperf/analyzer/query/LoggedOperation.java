package dev.havnperf.analyzer.query;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.havnperf.core.history.Build;
import dev.havnperf.core.history.BuildDetails;
import dev.havnperf.core.history.Operation;
import dev.havnperf.core.history.OperationBuilder;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A line of the operation log: an operation, with the build and the process that it was part of.
 */
public record LoggedOperation(
    String modelPath,
    String buildId,
    @Nullable String pipelineRunId,
    @JsonUnwrapped Operation operation,
    @Nullable String connection,
    @Nullable String user,
    @Nullable String host,
    @Nullable Long pid) {

  /** The operations of builds that were loaded with them and their SQL, in the order of time. */
  public static List<LoggedOperation> of(List<Build> builds) {
    return builds.stream()
        .flatMap(build -> build.operations().stream().map(operation -> of(build, operation)))
        .sorted(
            Comparator.comparing((LoggedOperation line) -> line.operation().startedAt())
                .thenComparingLong(line -> line.operation().number()))
        .toList();
  }

  private static LoggedOperation of(Build build, Operation operation) {
    BuildDetails details = build.details();
    return new LoggedOperation(
        build.modelPath(),
        build.id(),
        build.pipelineRunId(),
        operation.sql() == null
            ? OperationBuilder.builder(operation).sql(details.sql()).build()
            : operation,
        details.connection(),
        details.user(),
        details.host(),
        details.pid());
  }
}
