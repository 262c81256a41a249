package dev.havnperf.analyzer.regression;

import dev.havnperf.core.history.BuildDetails;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code threads}, {@code memory_limit} or the DuckDB version differ. */
final class SetupChange {
  private SetupChange() {}

  static Optional<String> ofSettings(Case slowBuild) {
    return Stream.of(
            change(slowBuild, "threads", BuildDetails::threads),
            change(slowBuild, "memory_limit", BuildDetails::memoryLimit))
        .flatMap(Optional::stream)
        .reduce((first, second) -> first + " " + second);
  }

  static Optional<String> ofEngine(Case slowBuild) {
    return change(slowBuild, "DuckDB", BuildDetails::duckdbVersion);
  }

  private static Optional<String> change(
      Case slowBuild, String name, Function<BuildDetails, @Nullable Object> figure) {
    Object before = figure.apply(slowBuild.normal().details());
    Object after = figure.apply(slowBuild.slow().details());
    return before == null || after == null || before.equals(after)
        ? Optional.empty()
        : Optional.of("%s went from %s to %s.".formatted(name, before, after));
  }
}
