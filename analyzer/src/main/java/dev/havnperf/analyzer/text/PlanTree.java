package dev.havnperf.analyzer.text;

import dev.havnperf.core.plan.PlanNode;
import java.util.ArrayList;
import java.util.List;

/** A plan as a tree, with each operator's time, share and rows. */
public final class PlanTree {
  private static final int BAR_WIDTH = 6;
  private static final int MAX_DETAIL_WIDTH = 120;
  private static final double HOT_PCT = 30;
  private static final double WARM_PCT = 10;

  /** Most projections only pass columns on, and there are two or three around every aggregate. */
  private static final double MIN_PROJECTION_PCT = 1;

  private final Table table = new Table().right("Time", "Share").left("").right("Rows");
  private final double totalMs;
  private int hidden;

  private PlanTree(PlanNode root) {
    totalMs = root.walk().mapToDouble(PlanTree::timeMs).sum();
    table.left("Operator");
    add(root, "", "");
  }

  public static void print(PlanNode plan, Printer out) {
    PlanTree tree = new PlanTree(plan);
    tree.table.print(out);
    String left =
        tree.hidden == 0 ? "" : " Left out: " + Units.plural(tree.hidden, "cheap projection") + ".";
    out.paragraph(Style.FAINT.of("Times are summed over threads.", left));
  }

  private void add(PlanNode node, String branch, String stem) {
    double pct = pct(node);
    Style heat = pct >= HOT_PCT ? Style.BAD : pct >= WARM_PCT ? Style.WARNING : Style.PLAIN;
    table.row(
        heat.of(Units.duration(node.actualTimeMs())),
        heat.of(node.actualTimeMs() == null ? Units.UNKNOWN : Units.percent(pct)),
        heat.of(Charts.bar(pct / 100, BAR_WIDTH)),
        Units.count(node.actualRows()),
        Text.of(
            Style.FAINT.of(branch),
            heat.of(node.operator()),
            node.table() == null ? "" : Style.STRONG.of(" ", node.table()),
            Style.FAINT.of("  ", describe(node)).cut(MAX_DETAIL_WIDTH)));
    List<PlanNode> children = node.children();
    for (int i = 0; i < children.size(); i++) {
      boolean last = i == children.size() - 1;
      add(shown(children.get(i)), stem + (last ? "└ " : "├ "), stem + (last ? "  " : "│ "));
    }
  }

  private PlanNode shown(PlanNode node) {
    if (node.operator().equals("PROJECTION")
        && node.children().size() == 1
        && pct(node) < MIN_PROJECTION_PCT) {
      hidden++;
      return shown(node.children().get(0));
    }
    return node;
  }

  private double pct(PlanNode node) {
    return totalMs == 0 ? 0 : 100 * timeMs(node) / totalMs;
  }

  private static double timeMs(PlanNode node) {
    return node.actualTimeMs() == null ? 0 : node.actualTimeMs();
  }

  /** The details that tell an operator from the others of its kind. */
  private static String describe(PlanNode node) {
    List<String> parts = new ArrayList<>();
    append(parts, "", node.detail("Filename(s)"), ", ");
    append(parts, "files ", node.detail("Scanning Files"), "");
    if (node.rowsScanned() != null && !node.detail("Filters").isEmpty()) {
      parts.add("scanned " + Units.count(node.rowsScanned()));
    }
    append(parts, "where ", node.detail("Filters"), " AND ");
    append(parts, "", node.detail("Expression"), " AND ");
    append(parts, "", node.detail("Join Type"), "");
    append(parts, "on ", node.detail("Conditions"), " AND ");
    append(parts, "on ", node.detail("Condition"), " AND ");
    append(parts, "", node.detail("Aggregates"), ", ");
    append(parts, "by ", node.detail("Groups"), ", ");
    append(parts, "top ", node.detail("Top"), "");
    append(parts, "by ", node.detail("Order By"), ", ");
    append(parts, "", node.detail("CTE Name"), "");
    append(parts, "operators: ", node.detail("Operators"), "");
    if (!node.children().isEmpty()) {
      List<String> projected = node.detail("Projections");
      boolean internal = projected.stream().anyMatch(item -> item.startsWith("__internal_"));
      append(parts, "", internal ? List.of("packs or unpacks columns") : projected, ", ");
    }
    return String.join(" ", parts);
  }

  private static void append(List<String> parts, String label, List<String> items, String joint) {
    if (!items.isEmpty()) {
      parts.add(label + String.join(joint, items));
    }
  }
}
