package dev.havnperf.analyzer.cli;

import static java.util.Comparator.comparingDouble;

import dev.havnperf.analyzer.text.Printer;
import dev.havnperf.analyzer.text.Style;
import dev.havnperf.analyzer.text.Table;
import dev.havnperf.analyzer.text.Text;
import dev.havnperf.analyzer.text.Units;
import dev.havnperf.core.plan.PlanDiff;
import dev.havnperf.core.plan.PlanDiff.OperatorChange;
import java.util.List;
import java.util.stream.Stream;

/** What changed between two builds, in their plans and in their SQL, as text. */
final class ChangeText {
  /** An operator whose time moved by less than this share of the slower plan's is left out. */
  private static final double NOTABLE_SHARE = 0.01;

  private static final int MOST_OPERATORS = 12;

  private ChangeText() {}

  /** The operators whose time changed, the largest slowdown first. */
  static void plan(PlanDiff diff, Printer out) {
    double notableMs = NOTABLE_SHARE * Math.max(diff.totalFastMs(), diff.totalSlowMs());
    Table table = new Table().right("Change", "Before", "After", "Rows before", "Rows after");
    table.left("Operator");
    Stream.of(diff.operators(), diff.added(), diff.removed())
        .flatMap(List::stream)
        .filter(change -> Math.abs(change.deltaMs()) > notableMs)
        .sorted(comparingDouble((OperatorChange change) -> Math.abs(change.deltaMs())).reversed())
        .limit(MOST_OPERATORS)
        .sorted(comparingDouble(OperatorChange::deltaMs).reversed())
        .forEach(
            change ->
                table.row(
                    delta(change.deltaMs()),
                    Units.duration(change.fastMs()),
                    Units.duration(change.slowMs()),
                    Units.count(change.fastRows()),
                    Units.count(change.slowRows()),
                    Text.of(Style.WARNING.of(presence(diff, change)), change.label())));
    table.row(
        delta(diff.totalSlowMs() - diff.totalFastMs()),
        Units.duration(diff.totalFastMs()),
        Units.duration(diff.totalSlowMs()),
        "",
        "",
        Style.FAINT.of("all operators, summed over threads"));
    table.print(out);
  }

  /** The lines of a unified diff. */
  static void sql(List<String> diff, Printer out) {
    for (String line : diff) {
      Style style =
          line.startsWith("+") ? Style.GOOD : line.startsWith("-") ? Style.BAD : Style.FAINT;
      out.line(style.of(line.replace("\t", "    ")));
    }
  }

  private static String presence(PlanDiff diff, OperatorChange change) {
    return diff.added().contains(change)
        ? "new: "
        : diff.removed().contains(change) ? "gone: " : "";
  }

  private static Text delta(double ms) {
    return ms > 0 ? Style.BAD.of("+", Units.duration(ms)) : Style.GOOD.of(Units.duration(ms));
  }
}
