package dev.havnperf.analyzer.schedule;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The best case for a run on other numbers of workers: builds take as long as they did, and each
 * starts as soon as its upstreams are done and a worker is free.
 *
 * @param usefulWorkers the fewest workers that come within 5% of the best time
 * @param cpuFloorMs the run's CPU time divided by its cores, where both are known
 */
public record Simulation(
    List<Outcome> outcomes,
    int usefulWorkers,
    @Nullable Long cpuMs,
    @Nullable Integer cores,
    @Nullable Long cpuFloorMs) {

  /**
   * The run on one number of workers.
   *
   * @param limitedBy {@code workers}, {@code dependencies} or {@code cpu}
   */
  public record Outcome(int workers, long wallMs, String limitedBy) {}
}
