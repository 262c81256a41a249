package dev.havnperf.analyzer.dbt;

import static java.util.stream.Collectors.toMap;

import dev.havnperf.analyzer.store.BuildQuery;
import dev.havnperf.analyzer.store.History;
import dev.havnperf.analyzer.store.Imported;
import dev.havnperf.core.history.Build;
import dev.havnperf.core.history.Entry;
import dev.havnperf.core.history.Exposure;
import dev.havnperf.core.settings.Settings;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Adds one dbt invocation to a history, leaving out what the history has already. */
public final class DbtImport {
  private final DbtInvocation invocation;
  private final DbtRun run;

  /**
   * Reads the artifacts.
   *
   * @param warehouse the name to keep the builds under; null for that of dbt's database
   */
  public DbtImport(DbtInvocation invocation, Settings settings, @Nullable String warehouse) {
    this.invocation = invocation;
    this.run = new DbtRun(invocation, settings, warehouse);
  }

  public Imported into(History history) {
    List<Build> builds = run.builds();
    Map<String, Build> known =
        history.builds(BuildQuery.ofIds(builds.stream().map(Build::id).toList())).stream()
            .collect(toMap(Build::id, build -> build));
    List<Entry> added = new ArrayList<>();
    builds.stream().filter(build -> improves(build, known.get(build.id()))).forEach(added::add);
    int newBuilds = added.size();
    if (newBuilds > 0) {
      added.add(run.run());
    }
    Map<String, Instant> exposed =
        history.entries(Exposure.class).stream().collect(toMap(Exposure::id, Exposure::at));
    run.exposures().stream()
        .filter(exposure -> exposure.at().isAfter(exposed.getOrDefault(exposure.id(), Instant.MIN)))
        .forEach(added::add);
    if (!added.isEmpty()) {
      history.append(added);
    }
    return new Imported(
        invocation.file().toString(), run.id(), newBuilds, builds.size() - newBuilds, run.losses());
  }

  /** A manifest that comes later completes a build; one that has gone takes nothing away. */
  private static boolean improves(Build build, @Nullable Build known) {
    return known == null || (known.materialized() == null && build.materialized() != null);
  }
}
