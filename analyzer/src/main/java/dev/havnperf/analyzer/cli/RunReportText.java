package dev.havnperf.analyzer.cli;

import dev.havnperf.analyzer.text.Printer;
import dev.havnperf.analyzer.text.Style;
import dev.havnperf.analyzer.text.Table;
import dev.havnperf.analyzer.text.Units;
import dev.havnperf.core.history.Build;
import dev.havnperf.core.plan.TopOperator;

/** The end of {@code havn-perf run} as text: a check, with the slowest builds under its title. */
final class RunReportText {
  private RunReportText() {}

  static void print(RunReport report, SharedOptions options, Printer out) {
    // Sets the report off from the command's own output.
    options.invocation().out().println();
    CheckText.title(report.check(), out);
    Table table =
        new Table().left("Model").right("Time", "Rows").left("Costliest operator").optional();
    for (Build build : report.slowest()) {
      table.row(
          build.succeeded() ? build.modelPath() : Style.BAD.of(build.modelPath(), " (failed)"),
          Units.duration(build.durationMs()),
          Units.count(build.rowsOut()),
          build.topOperators().isEmpty() ? "" : describe(build.topOperators().get(0)));
    }
    table.print(out.section("Slowest builds"));
    CheckText.findings(report.check(), options, out);
    if (report.exitCode() != 0) {
      out.line(Style.BAD.of("The command exited with ", report.exitCode(), "."));
    }
  }

  private static String describe(TopOperator operator) {
    String table = operator.table() == null ? "" : " " + operator.table();
    return operator.operator() + table + ", " + Units.percent(operator.pct());
  }
}
