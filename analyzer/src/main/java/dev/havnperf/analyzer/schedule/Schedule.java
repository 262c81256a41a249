package dev.havnperf.analyzer.schedule;

import static java.util.Comparator.comparingLong;
import static java.util.stream.Collectors.groupingBy;

import dev.havnperf.analyzer.schedule.CriticalPath.Bar;
import dev.havnperf.analyzer.schedule.CriticalPath.Blocker;
import dev.havnperf.analyzer.schedule.CriticalPath.Link;
import dev.havnperf.analyzer.schedule.CriticalPath.Step;
import dev.havnperf.core.history.Build;
import dev.havnperf.core.history.BuildDetails;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The builds of one run, linked by what they read. Immutable. */
public final class Schedule {
  private static final Comparator<Task> BY_END =
      comparingLong(Task::end).thenComparingInt(Task::index);

  private final String runId;
  private final List<Task> tasks;
  private final List<Task> path;
  private final Set<String> idsOnPath = new HashSet<>();
  private final Map<String, Task> byId = new HashMap<>();
  private final Replay replay;
  private final long wallMs;

  /**
   * Links a run's builds.
   *
   * @param earlier for upstream models that the run did not build, the last build before it
   */
  public Schedule(String runId, Collection<Build> builds, Collection<Build> earlier) {
    this.runId = runId;
    tasks = Dependencies.link(builds, earlier);
    path = walkBack(tasks);
    path.forEach(task -> idsOnPath.add(task.build().id()));
    tasks.forEach(task -> byId.put(task.build().id(), task));
    replay = new Replay(tasks);
    wallMs = tasks.stream().mapToLong(Task::end).max().orElse(0);
  }

  /** How many builds it has. */
  public int size() {
    return tasks.size();
  }

  public long wallMs() {
    return wallMs;
  }

  public long busyMs() {
    return totalMs(tasks);
  }

  public boolean isOnPath(String buildId) {
    return idsOnPath.contains(buildId);
  }

  /** How much sooner the run would end if builds, given by id, took so many milliseconds less. */
  public long shortenedBy(Map<String, Long> savedMsByBuild) {
    long[] savedMs = new long[tasks.size()];
    savedMsByBuild.forEach(
        (id, saved) -> {
          Task task = byId.get(id);
          if (task != null) {
            savedMs[task.index()] = saved;
          }
        });
    return wallMs - replay.wallMs(savedMs);
  }

  public CriticalPath criticalPath() {
    Chains chains = new Chains(tasks);
    List<Step> steps = steps(chains);
    return new CriticalPath(
        runId,
        wallMs,
        busyMs(),
        perWallMs(busyMs(), 100) / 100.0,
        steps,
        totalMs(path),
        steps.stream().mapToLong(Step::waitMs).sum(),
        chains.longest().stream()
            .map(task -> new Link(task.model(), task.duration(), chains.tier(task)))
            .toList(),
        chains.longestMs(),
        bars(chains),
        new Simulator(tasks, chains).simulate(wallMs));
  }

  private static List<Task> walkBack(List<Task> tasks) {
    Deque<Task> path = new ArrayDeque<>();
    Optional<Task> next = tasks.stream().max(BY_END);
    while (next.isPresent()) {
      path.push(next.get());
      next = next.get().upstreams().stream().map(tasks::get).max(BY_END);
    }
    return List.copyOf(path);
  }

  private List<Step> steps(Chains chains) {
    Holders workers = new Holders("worker", Task::worker, tasks);
    Holders connections = new Holders("connection", Task::connection, tasks);
    List<Step> steps = new ArrayList<>();
    long ready = 0;
    for (Task task : path) {
      Build build = task.build();
      steps.add(
          new Step(
              task.model(),
              build.id(),
              task.duration(),
              build.startedAt(),
              build.finishedAt(),
              Math.max(0, task.start() - ready),
              blocker(task, ready, workers, connections),
              chains.tier(task),
              perWallMs(task.duration(), 1000) / 10.0));
      ready = task.end();
    }
    return steps;
  }

  /** Of the worker and the connection, the one that came free last is what the task waited for. */
  private static @Nullable Blocker blocker(
      Task task, long ready, Holders workers, Holders connections) {
    List<Task> onWorker = workers.during(task, ready);
    List<Task> onConnection = connections.during(task, ready);
    boolean connection = lastEnd(onConnection) > lastEnd(onWorker);
    List<Task> holders = connection ? onConnection : onWorker;
    if (holders.isEmpty()) {
      return null;
    }
    return new Blocker(
        holders.get(holders.size() - 1).model(),
        (connection ? connections : workers).resource,
        holders.size(),
        holders.stream().mapToLong(held -> held.end() - Math.max(ready, held.start())).sum());
  }

  private static long lastEnd(List<Task> holders) {
    return holders.isEmpty() ? -1 : holders.get(holders.size() - 1).end();
  }

  private List<Bar> bars(Chains chains) {
    boolean severalProcesses = tasks.stream().map(Task::process).distinct().count() > 1;
    return tasks.stream()
        .map(
            task ->
                new Bar(
                    task.model(),
                    task.build().id(),
                    task.start(),
                    task.end(),
                    task.duration(),
                    chains.tier(task),
                    task.build().status(),
                    isOnPath(task.build().id()),
                    chains.slackMs(task),
                    workerName(task.build().details(), severalProcesses)))
        .toList();
  }

  private static @Nullable String workerName(BuildDetails details, boolean withProcess) {
    return withProcess && details.thread() != null && details.pid() != null
        ? "%s (%s %s)".formatted(details.thread(), details.host(), details.pid())
        : details.thread();
  }

  private long perWallMs(long ms, int scale) {
    return wallMs == 0 ? 0 : Math.round((double) ms * scale / (double) wallMs);
  }

  private static long totalMs(List<Task> tasks) {
    return tasks.stream().mapToLong(Task::duration).sum();
  }

  /** The tasks that used each worker, or each connection. */
  private static final class Holders {
    private final String resource;
    private final Function<Task, @Nullable String> key;
    private final Map<String, List<Task>> byKey;

    Holders(String resource, Function<Task, @Nullable String> key, List<Task> tasks) {
      this.resource = resource;
      this.key = key;
      byKey = tasks.stream().filter(task -> key.apply(task) != null).collect(groupingBy(key));
    }

    /** Those that held what this task then used, between its becoming ready and its start. */
    List<Task> during(Task task, long ready) {
      List<Task> users = byKey.getOrDefault(key.apply(task), List.of());
      int turn = Collections.binarySearch(users, task, Comparator.comparingInt(Task::index));
      Deque<Task> holders = new ArrayDeque<>();
      for (int i = turn - 1; i >= 0 && users.get(i).end() > ready; i--) {
        if (users.get(i).end() <= task.start()) {
          holders.push(users.get(i));
        }
      }
      return List.copyOf(holders);
    }
  }
}
