import { h } from "havn/dom.js";
import { count, duration, percent, ratio } from "havn/format.js";
import { disclosure, figures } from "havn/parts/common.js";

const HEADLINE_DETAILS = ["Conditions", "Filters", "Expression", "Aggregates", "Order By", "Filename(s)"];
const BAD_ESTIMATE_RATIO = 10;
const BAD_ESTIMATE_ROWS = 10_000;

export function planTime(node) {
  return (node.children ?? []).reduce((sum, child) => sum + planTime(child), node.actual_time_ms ?? 0);
}

/**
 * A plan as a tree whose rows are heated by their time and open to show DuckDB's details.
 * Two plans side by side are given one "heatMs", so that a colour means the same time in both.
 */
export function planTree(plan, { key, heatMs = planTime(plan) }) {
  const totalMs = planTime(plan);

  function row({ node, guides }, index) {
    const ms = node.actual_time_ms;
    const cells = h(
      "span.plan-row",
      // The square root keeps a runner-up visible beside an operator that dominates.
      { style: { "--heat": Math.sqrt(ms / heatMs) || 0 } },
      h(
        "span.plan-operator",
        guides.map((guide) => h("span.guide", { class: guide })),
        h("strong", node.operator),
        h("span.plan-headline", headline(node)),
      ),
      h("span.numeric", duration(ms)),
      h("span.numeric.plan-share", percent(ms == null ? null : (100 * ms) / totalMs || 0)),
      h("span.numeric", count(node.actual_rows)),
      estimate(node),
    );
    return disclosure({ key: `${key} ${index}` }, cells, details(node));
  }

  return h(
    ".plan",
    h(
      ".plan-row.plan-head",
      h("span", "Operator"),
      h("span.numeric", { title: "Time in this operator alone, summed over threads" }, "Time"),
      h("span.numeric.plan-share", "Share"),
      h("span.numeric", "Rows"),
      h("span.numeric.plan-estimate", "Estimate"),
    ),
    flatten(plan, []).map(row),
  );
}

/** Parents first, each with the lines that join it to its ancestors. */
function flatten(node, guides) {
  const above = guides.map((guide) => ({ fork: "through", last: "blank" })[guide] ?? guide);
  const children = node.children ?? [];
  const below = children.flatMap((child, i) =>
    flatten(child, [...above, i === children.length - 1 ? "last" : "fork"]),
  );
  return [{ node, guides }, ...below];
}

function headline({ operator, table, extra_info: info = {} }) {
  const detail = operator === "PROJECTION" ? info.Projections : HEADLINE_DETAILS.map((name) => info[name]).find(Boolean);
  return [table, info["Join Type"], detail && [detail].flat().join(", ")].filter(Boolean).join(" · ");
}

function estimate({ estimated_rows: estimated, actual_rows: actual }) {
  const times = estimated > 0 && actual >= BAD_ESTIMATE_ROWS ? actual / estimated : 0;
  const bad = times >= BAD_ESTIMATE_RATIO;
  return h(
    "span.numeric.plan-estimate",
    { class: bad ? "misjudged" : "muted", title: bad && `${ratio(times)} as many rows as estimated` },
    count(estimated),
  );
}

function details(node) {
  const exact = (n) => n?.toLocaleString("en");
  return figures("pairs plan-details", [
    ["Table", node.table],
    ["Rows", exact(node.actual_rows)],
    ["Estimated rows", exact(node.estimated_rows)],
    ["Rows scanned", exact(node.rows_scanned)],
    ...Object.entries(node.extra_info ?? {}).map(([name, items]) => [name, [items].flat().join("\n")]),
  ]);
}
