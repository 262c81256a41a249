package dev.havnperf.analyzer.schedule;

import static java.util.stream.Collectors.groupingBy;

import dev.havnperf.core.history.BuildDetails;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The CPU time that a run used, and the cores that it had. */
final class CpuTime {
  private CpuTime() {}

  /** The cores of all the run's hosts together; null where no build recorded them. */
  static @Nullable Integer cores(List<Task> tasks) {
    Map<String, Integer> byHost = new HashMap<>();
    for (Task task : tasks) {
      BuildDetails details = task.build().details();
      if (details.cores() != null && details.cores() > 0) {
        byHost.merge(String.valueOf(details.host()), details.cores(), Math::max);
      }
    }
    return byHost.isEmpty() ? null : byHost.values().stream().mapToInt(n -> n).sum();
  }

  /** The profiler's figure stands in only where a process's own is missing. */
  static @Nullable Long millis(List<Task> tasks) {
    double total = 0;
    for (List<Task> process : tasks.stream().collect(groupingBy(Task::process)).values()) {
      total += ofProcess(process);
    }
    for (Task task : tasks) {
      Double profiled = task.build().cpuTimeMs();
      if (task.build().details().processCpuMs() == null && profiled != null) {
        total += profiled;
      }
    }
    return total > 0 ? Math.round(total) : null;
  }

  /**
   * Each build saw the CPU time of its whole process, so a sum would count overlaps twice. At each
   * moment this takes the mean of the rates that the builds then running saw.
   */
  private static double ofProcess(List<Task> tasks) {
    Map<Long, Load> changes = new TreeMap<>();
    for (Task task : tasks) {
      Double cpuMs = task.build().details().processCpuMs();
      if (cpuMs != null && task.end() > task.start()) {
        double rate = cpuMs / (task.end() - task.start());
        changes.merge(task.start(), new Load(1, rate), Load::plus);
        changes.merge(task.end(), new Load(-1, -rate), Load::plus);
      }
    }
    double total = 0;
    long since = 0;
    Load load = new Load(0, 0);
    for (Map.Entry<Long, Load> change : changes.entrySet()) {
      if (load.builds() > 0) {
        total += (double) (change.getKey() - since) * load.rates() / load.builds();
      }
      since = change.getKey();
      load = load.plus(change.getValue());
    }
    return total;
  }

  private record Load(int builds, double rates) {
    Load plus(Load other) {
      return new Load(builds + other.builds, rates + other.rates);
    }
  }
}
