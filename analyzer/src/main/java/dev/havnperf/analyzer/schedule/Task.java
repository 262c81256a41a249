package dev.havnperf.analyzer.schedule;

import dev.havnperf.core.history.Build;
import dev.havnperf.core.history.BuildDetails;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A build in its run's dependency graph.
 *
 * @param index its place in the order of starts, which is after all its upstreams
 * @param start milliseconds since the run began, as is {@code end}
 * @param upstreams the indexes of the tasks that it depends on
 */
record Task(int index, Build build, long start, long end, List<Integer> upstreams) {

  String model() {
    return build.modelPath();
  }

  long duration() {
    return build.durationMs();
  }

  String process() {
    return process(build);
  }

  /** Equal for tasks that one thread ran; null where the thread is not known. */
  @Nullable String worker() {
    String thread = build.details().thread();
    return thread == null ? null : process() + thread;
  }

  @Nullable String connection() {
    return connection(build);
  }

  /** Equal for builds on one connection; null where the connection is not known. */
  static @Nullable String connection(Build build) {
    String connection = build.details().connection();
    return connection == null ? null : process(build) + connection;
  }

  private static String process(Build build) {
    BuildDetails details = build.details();
    return details.host() + "/" + details.pid() + "/";
  }
}
