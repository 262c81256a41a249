package dev.havnperf.analyzer.schedule;

import static java.util.Comparator.comparingLong;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The longest chains of dependent builds, by build time alone. Immutable. */
final class Chains {
  private final List<Task> tasks;
  private final int[] tier;
  private final long[] upTo;
  private final long[] onFrom;
  private final long longestMs;

  Chains(List<Task> tasks) {
    this.tasks = tasks;
    tier = new int[tasks.size()];
    upTo = new long[tasks.size()];
    onFrom = new long[tasks.size()];
    for (Task task : tasks) {
      int i = task.index();
      for (int upstream : task.upstreams()) {
        tier[i] = Math.max(tier[i], tier[upstream] + 1);
        upTo[i] = Math.max(upTo[i], upTo[upstream]);
      }
      upTo[i] += task.duration();
    }
    for (int i = tasks.size() - 1; i >= 0; i--) {
      onFrom[i] += tasks.get(i).duration();
      for (int upstream : tasks.get(i).upstreams()) {
        onFrom[upstream] = Math.max(onFrom[upstream], onFrom[i]);
      }
    }
    longestMs = Arrays.stream(upTo).max().orElse(0);
  }

  long longestMs() {
    return longestMs;
  }

  int tier(Task task) {
    return tier[task.index()];
  }

  /** The longest chain that starts with this task. */
  long remainingMs(Task task) {
    return onFrom[task.index()];
  }

  long slackMs(Task task) {
    return longestMs - (upTo[task.index()] + remainingMs(task) - task.duration());
  }

  List<Task> longest() {
    Deque<Task> chain = new ArrayDeque<>();
    Optional<Task> next = endOfLongest(tasks.stream());
    while (next.isPresent()) {
      chain.push(next.get());
      next = endOfLongest(next.get().upstreams().stream().map(tasks::get));
    }
    return List.copyOf(chain);
  }

  private Optional<Task> endOfLongest(Stream<Task> candidates) {
    return candidates.max(
        comparingLong((Task task) -> upTo[task.index()]).thenComparingInt(Task::index));
  }
}
