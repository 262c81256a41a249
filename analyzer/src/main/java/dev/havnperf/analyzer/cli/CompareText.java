package dev.havnperf.analyzer.cli;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.havnperf.analyzer.compare.BuildTime;
import dev.havnperf.analyzer.compare.Comparison;
import dev.havnperf.analyzer.compare.Comparison.ColumnMatch;
import dev.havnperf.analyzer.compare.Comparison.Mismatch;
import dev.havnperf.analyzer.compare.Comparison.Side;
import dev.havnperf.analyzer.text.Printer;
import dev.havnperf.analyzer.text.Style;
import dev.havnperf.analyzer.text.Table;
import dev.havnperf.analyzer.text.Units;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A comparison for a reader: the verdict, the counts, then the examples. */
final class CompareText {
  private CompareText() {}

  static void print(CompareCommand.Report report, Printer out) {
    Comparison result = report.comparison();
    Double tolerance = result.tolerance();
    out.line(
        result.same() ? Style.GOOD.of("Same data") : Style.BAD.of("Different data"),
        " in " + result.a().name() + " (A) and " + result.b().name() + " (B)",
        tolerance == null
            ? ""
            : ", with a tolerance of "
                + BigDecimal.valueOf(tolerance).stripTrailingZeros().toPlainString());
    printSchema(result, out);
    printCounts(result, out.section("Rows"));
    if (result.changed() > 0) {
      printColumns(result, out);
    }
    printExamples("Only in A", result.a(), result.compared(), out);
    printExamples("Only in B", result.b(), result.compared(), out);
    if (!report.buildTimes().isEmpty()) {
      printBuildTimes(report.buildTimes(), out.section("Build time"));
    }
  }

  private static void printSchema(Comparison result, Printer out) {
    if (result.schemaDifferences().isEmpty() && !result.columnOrderDiffers()) {
      return;
    }
    Printer in = out.section("Schema");
    if (!result.schemaDifferences().isEmpty()) {
      Table table = new Table().left("Column", "A", "B");
      result
          .schemaDifferences()
          .forEach(
              column ->
                  table.row(
                      column.column(),
                      requireNonNullElse(column.aType(), "missing"),
                      requireNonNullElse(column.bType(), "missing")));
      table.print(in);
    }
    if (result.columnOrderDiffers()) {
      in.line("The columns are in another order, which does not count as a difference.");
    }
  }

  private static void printCounts(Comparison result, Printer out) {
    Side a = result.a();
    Side b = result.b();
    boolean keyed = !result.key().isEmpty();
    Table table = new Table().left("").right("A", "B");
    table.row("In both", Units.exact(result.inBoth()), Units.exact(result.inBoth()));
    if (keyed) {
      table.row("Changed", Units.exact(result.changed()), Units.exact(result.changed()));
    }
    table
        .row("Only on this side", Units.exact(a.onlyHere()), Units.exact(b.onlyHere()))
        .row("Total", Units.exact(a.rows()), Units.exact(b.rows()))
        .row(
            keyed ? "Duplicate keys" : "Duplicates",
            Units.exact(a.duplicates()),
            Units.exact(b.duplicates()))
        .print(out);
  }

  private static void printColumns(Comparison result, Printer out) {
    Table counts = new Table().left("Column").right("Matches", "Mismatches");
    Table examples = new Table().left("Column", String.join(", ", result.key()), "A", "B");
    for (ColumnMatch column : result.columns()) {
      String mismatches = Units.exact(column.mismatches());
      counts.row(
          column.column(),
          Units.exact(column.matches()),
          column.mismatches() > 0 ? Style.BAD.of(mismatches) : mismatches);
      for (Mismatch example : column.examples()) {
        String key = example.key().stream().map(CompareText::value).collect(joining(", "));
        examples.row(column.column(), key, value(example.a()), value(example.b()));
      }
    }
    counts.print(out.section("Columns", "over the keys on both sides"));
    if (result.columns().stream().anyMatch(column -> !column.examples().isEmpty())) {
      examples.print(out.section("Changed", "examples"));
    }
  }

  private static void printExamples(String title, Side side, List<String> columns, Printer out) {
    if (!side.examples().isEmpty()) {
      Table table = new Table().left(columns.toArray(String[]::new));
      side.examples().forEach(row -> table.row(row.stream().map(CompareText::value).toArray()));
      table.print(out.section(title, "examples"));
    }
  }

  private static void printBuildTimes(List<BuildTime> times, Printer out) {
    Table table = new Table().left("", "Model").right("Last", "Median", "Builds");
    for (BuildTime time : times) {
      table.row(
          time.side().toUpperCase(Locale.ROOT),
          time.model(),
          Units.duration(time.lastMs()),
          Units.duration(time.medianMs()),
          Units.exact(time.builds()));
    }
    table.print(out);
  }

  /** Quoted where it would otherwise look like NULL, like nothing, or like a trimmed text. */
  private static String value(@Nullable String text) {
    if (text == null) {
      return "NULL";
    }
    boolean ambiguous = text.isEmpty() || text.equals("NULL") || !text.equals(text.strip());
    return ambiguous ? "'" + text + "'" : text;
  }
}
