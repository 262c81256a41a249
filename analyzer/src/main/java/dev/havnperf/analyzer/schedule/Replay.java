package dev.havnperf.analyzer.schedule;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Plays a run again with some builds faster. Every build keeps its worker, its turn and the pause
 * that it made after the last thing that it waited for. Immutable.
 */
final class Replay {
  private final List<Task> tasks;
  private final int[][] before;
  private final long[] pause;

  Replay(List<Task> tasks) {
    this.tasks = tasks;
    before = new int[tasks.size()][];
    pause = new long[tasks.size()];
    Map<String, Task> lastHolder = new HashMap<>();
    for (Task task : tasks) {
      List<Integer> awaited = new ArrayList<>(task.upstreams());
      // Builds that name no worker are taken to share one.
      follow(task, lastHolder.put("worker " + task.worker(), task), awaited);
      if (task.connection() != null) {
        follow(task, lastHolder.put("connection " + task.connection(), task), awaited);
      }
      before[task.index()] = awaited.stream().mapToInt(i -> i).toArray();
      pause[task.index()] =
          task.start() - awaited.stream().mapToLong(i -> tasks.get(i).end()).max().orElse(0);
    }
  }

  private static void follow(Task task, @Nullable Task previous, List<Integer> awaited) {
    if (previous != null && (task.worker() != null || previous.end() <= task.start())) {
      awaited.add(previous.index());
    }
  }

  /** The run's wall time if each task took so many milliseconds less. */
  long wallMs(long[] savedMs) {
    long[] end = new long[tasks.size()];
    long wallMs = 0;
    for (int i = 0; i < end.length; i++) {
      long ready = 0;
      for (int awaited : before[i]) {
        ready = Math.max(ready, end[awaited]);
      }
      Task task = tasks.get(i);
      end[i] = ready + pause[i] + Math.max(0, task.end() - task.start() - savedMs[i]);
      wallMs = Math.max(wallMs, end[i]);
    }
    return wallMs;
  }
}
