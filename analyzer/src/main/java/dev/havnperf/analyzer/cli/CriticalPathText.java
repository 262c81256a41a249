package dev.havnperf.analyzer.cli;

import static java.util.Comparator.comparing;
import static java.util.Comparator.comparingLong;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.havnperf.analyzer.schedule.CriticalPath;
import dev.havnperf.analyzer.schedule.CriticalPath.Bar;
import dev.havnperf.analyzer.schedule.CriticalPath.Blocker;
import dev.havnperf.analyzer.schedule.CriticalPath.Link;
import dev.havnperf.analyzer.schedule.CriticalPath.Step;
import dev.havnperf.analyzer.schedule.Simulation;
import dev.havnperf.analyzer.schedule.Simulation.Outcome;
import dev.havnperf.analyzer.text.Charts;
import dev.havnperf.analyzer.text.Printer;
import dev.havnperf.analyzer.text.Style;
import dev.havnperf.analyzer.text.Table;
import dev.havnperf.analyzer.text.Text;
import dev.havnperf.analyzer.text.Units;
import dev.havnperf.core.history.Status;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A run's critical path, timeline and worker simulation as text. */
final class CriticalPathText {
  private static final int TIMELINE_CELLS = 48;
  private static final int MIN_TIMELINE_CELLS = 16;
  private static final int FIGURES_WIDTH = 34;
  private static final int SIMULATION_CELLS = 20;

  private CriticalPathText() {}

  /** Prints it all. The timeline has the whole path and the {@code limit} longest other builds. */
  static void print(CriticalPath run, int limit, Printer out) {
    out.gap();
    out.line(
        Style.STRONG.of("Run ", Units.shortId(run.pipelineRunId())),
        Style.FAINT.of(
            String.format(
                Locale.ROOT,
                "  %s in %s · %s of build time · %.1f at once on average",
                Units.plural(run.models().size(), "build"),
                Units.duration(run.wallMs()),
                Units.duration(run.busyMs()),
                run.parallelism())));
    printPath(run, out);
    printChain(run, out);
    printTimeline(run, limit, out);
    printSimulation(run.simulation(), out);
  }

  static void printPath(CriticalPath run, Printer out) {
    Table table = new Table().left("Model").right("Waited", "Time", "Of run");
    table.left("Waited for").optional();
    for (Step step : run.path()) {
      table.row(
          step.model(),
          step.waitMs() == 0 ? "" : Units.duration(step.waitMs()),
          Units.duration(step.durationMs()),
          Units.percent(step.sharePct()),
          blocker(step.waitedFor()));
    }
    String aside =
        Units.duration(run.pathMs()) + " building, " + Units.duration(run.waitMs()) + " waiting";
    table.print(out.section("Critical path", aside));
  }

  private static String blocker(@Nullable Blocker blocker) {
    if (blocker == null) {
      return "";
    }
    String others =
        blocker.builds() > 1
            ? " and " + Units.plural(blocker.builds() - 1, "build") + " before"
            : "";
    return "its " + blocker.held() + ", held by " + blocker.model() + others;
  }

  private static void printChain(CriticalPath run, Printer out) {
    String aside = Units.duration(run.longestChainMs()) + ", the floor with unlimited workers";
    out.section("Longest chain", aside)
        .paragraph(run.longestChain().stream().map(CriticalPathText::link).collect(joining(" → ")));
  }

  private static String link(Link link) {
    return link.model() + " (" + Units.duration(link.durationMs()) + ")";
  }

  private static void printTimeline(CriticalPath run, int limit, Printer out) {
    Set<Bar> longest =
        run.models().stream()
            .filter(bar -> !bar.onPath())
            .sorted(comparingLong(Bar::durationMs).reversed().thenComparing(comparing(Bar::model)))
            .limit(limit)
            .collect(toSet());
    List<Bar> shown =
        run.models().stream().filter(bar -> bar.onPath() || longest.contains(bar)).toList();
    Printer in = out.section("Timeline", "█ on the critical path, ░ off it");
    int names = shown.stream().mapToInt(bar -> name(bar).width()).max().orElse(0);
    int cells =
        Math.max(MIN_TIMELINE_CELLS, Math.min(TIMELINE_CELLS, in.width() - names - FIGURES_WIDTH));
    Table table = new Table().left("Model", axis(run.wallMs(), cells)).right("Time", "Slack");
    table.left("Worker").optional();
    boolean severalWorkers = run.models().stream().map(Bar::worker).distinct().count() > 1;
    for (Bar bar : shown) {
      table.row(
          name(bar),
          span(bar, run.wallMs(), cells),
          Units.duration(bar.durationMs()),
          bar.slackMs() == 0 ? "none" : Units.duration(bar.slackMs()),
          Style.FAINT.of(severalWorkers ? bar.worker() : ""));
    }
    table.print(in);
    int left = run.models().size() - shown.size();
    in.paragraph(
        Style.FAINT.of(
            left == 0 ? "" : Units.plural(left, "shorter build") + " left out; see --limit. ",
            "Slack is how much longer a build could take before the longest chain grows."));
  }

  private static Text name(Bar bar) {
    return bar.status() == Status.SUCCESS
        ? Text.of(bar.model())
        : Style.BAD.of(bar.model(), " (failed)");
  }

  private static String axis(long wallMs, int cells) {
    String end = Units.duration(wallMs);
    return "0" + " ".repeat(cells - 1 - end.length()) + end;
  }

  /** Every build gets at least one cell. */
  private static Text span(Bar bar, long wallMs, int cells) {
    double cellMs = (double) Math.max(1, wallMs) / cells;
    int from = (int) Math.min(cells - 1, Math.round((double) bar.startOffsetMs() / cellMs));
    int length = (int) Math.max(1, Math.round((double) bar.endOffsetMs() / cellMs) - from);
    return Text.of(
        " ".repeat(from),
        bar.onPath() ? Style.ACCENT.of("█".repeat(length)) : Style.FAINT.of("░".repeat(length)));
  }

  private static void printSimulation(Simulation simulation, Printer out) {
    Printer in = out.section("With more workers", "at best: each build as fast as it was");
    double slowestMs = (double) Math.max(1, simulation.outcomes().get(0).wallMs());
    Table table = new Table().right("Workers", "Run").left("", "Limited by");
    for (Outcome outcome : simulation.outcomes()) {
      table.row(
          outcome.workers(),
          Units.duration(outcome.wallMs()),
          Style.ACCENT.of(Charts.bar((double) outcome.wallMs() / slowestMs, SIMULATION_CELLS)),
          outcome.limitedBy());
    }
    table.print(in);
    in.paragraph(
        "More than " + Units.plural(simulation.usefulWorkers(), "worker") + " would not help. ",
        cpuFloor(simulation));
  }

  private static String cpuFloor(Simulation simulation) {
    Integer cores = simulation.cores();
    return cores == null || simulation.cpuFloorMs() == null
        ? "CPU time was not recorded, so this assumes cores to spare."
        : "Its %s of CPU time take at least %s on %s."
            .formatted(
                Units.duration(simulation.cpuMs()),
                Units.duration(simulation.cpuFloorMs()),
                Units.plural(cores, "core"));
  }
}
