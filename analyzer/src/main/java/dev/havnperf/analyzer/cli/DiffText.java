package dev.havnperf.analyzer.cli;

import dev.havnperf.analyzer.query.Diff;
import dev.havnperf.analyzer.regression.PlanDiffs;
import dev.havnperf.analyzer.text.Printer;
import dev.havnperf.analyzer.text.Style;
import dev.havnperf.analyzer.text.Table;
import dev.havnperf.analyzer.text.Units;
import dev.havnperf.core.history.Build;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Two builds side by side, as text. */
final class DiffText {
  private final Diff diff;
  private final Table table = new Table().left("").right("Before", "After");

  private DiffText(Diff diff) {
    this.diff = diff;
  }

  static void print(Diff diff, Printer out) {
    new DiffText(diff).printFigures(out);
    if (!diff.diff().joinChanges().isEmpty()) {
      Printer in = out.section("Joins");
      diff.diff().joinChanges().stream().map(PlanDiffs::sentence).forEach(in::paragraph);
    }
    ChangeText.plan(diff.diff(), out.section("Operators", "those whose time changed"));
    List<String> sql = diff.sqlDiff();
    Printer in = out.section("SQL");
    if (sql == null || sql.isEmpty()) {
      in.line(sql == null ? "Not recorded for both." : "The same.");
    } else {
      ChangeText.sql(sql, in);
    }
  }

  private void printFigures(Printer out) {
    whereDifferent("Model", Build::modelPath);
    whereDifferent("Warehouse", build -> build.details().warehouse());
    row("Build", build -> Units.shortId(build.id()));
    row("Started", build -> out.time(build.startedAt().toInstant()));
    row("Time", ModelText::time);
    row("Rows", build -> ModelText.rows(build.rowsOut(), build.details().rowsOutEstimated()));
    row(
        "Scanned",
        build -> ModelText.rows(build.rowsScanned(), build.details().rowsScannedEstimated()));
    row("Memory", build -> Units.bytes(build.peakMemoryBytes()));
    whereDifferent("Spill", build -> Units.bytes(build.spillBytes()));
    whereDifferent("DuckDB", build -> build.details().duckdbVersion());
    whereDifferent("Threads", build -> build.details().threads());
    whereDifferent("Memory limit", build -> build.details().memoryLimit());
    table.print(out.section(diff.slow().modelPath()));
  }

  private void whereDifferent(String title, Function<Build, @Nullable Object> figure) {
    if (!Objects.equals(figure.apply(diff.fast()), figure.apply(diff.slow()))) {
      row(title, figure);
    }
  }

  private void row(String title, Function<Build, @Nullable Object> figure) {
    table.row(Style.FAINT.of(title), figure.apply(diff.fast()), figure.apply(diff.slow()));
  }
}
