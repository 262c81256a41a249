package dev.havnperf.analyzer.cli;

import dev.havnperf.analyzer.query.Run;
import dev.havnperf.analyzer.text.Printer;
import dev.havnperf.analyzer.text.Style;
import dev.havnperf.analyzer.text.Table;
import dev.havnperf.analyzer.text.Units;
import java.util.List;

/** Runs as text. */
final class RunsText {
  private RunsText() {}

  static void print(List<Run> runs, SharedOptions options, Printer out) {
    Printer in = out.section("Runs", runs.isEmpty() ? "" : "newest first");
    if (runs.isEmpty()) {
      in.line("None found.");
      return;
    }
    boolean several = runs.stream().map(Run::warehouse).distinct().count() > 1;
    Table table = new Table().left("Run", "Label").optional().left("Warehouse").optional();
    table.left("Started").right("Wall", "Busy", "Builds", "Failed").optional();
    for (String title : List.of("Look-ups", "Hits", "Evictions", "Look-up time")) {
      table.right(title).optional();
    }
    for (Run run : runs) {
      boolean asked = run.cacheLookups() != null && run.cacheLookups() > 0;
      table.row(
          Units.shortId(run.pipelineRunId()),
          run.label(),
          several ? run.warehouse() : "",
          out.time(run.startedAt().toInstant()),
          Units.duration(run.wallMs()),
          Units.duration(run.busyMs()),
          Units.exact(run.builds()),
          run.failures() == 0 ? "" : Style.BAD.of(Units.exact(run.failures())),
          asked ? Units.exact(run.cacheLookups()) : "",
          asked ? Units.exact(run.cacheHits()) : "",
          asked ? Units.exact(run.cacheEvictions()) : "",
          asked ? Units.duration(run.cacheTimeMs()) : "");
    }
    table.print(in);
    in.gap();
    String latest = Units.shortId(runs.get(0).pipelineRunId());
    options.hint(in, "What set its length", "--critical-path", "--run", latest);
  }
}
