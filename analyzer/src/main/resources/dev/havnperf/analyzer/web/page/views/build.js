// One build, within the view of its model.

import { h } from "havn/dom.js";
import { UNKNOWN, bytes, count, dateTime, duration, percent, words } from "havn/format.js";
import { badge, disclosure, empty, figures, runLink, section, sqlBlock } from "havn/parts/common.js";
import { planTree } from "havn/parts/plan-tree.js";
import { table } from "havn/parts/table.js";

export function buildView(build) {
  const beside = build.pipeline_run_id && h("span.muted", "in run ", runLink(build.pipeline_run_id));
  return [
    section(
      { title: `Build of ${dateTime(build.finished_at_utc)}`, beside },
      h(
        ".stack.tight",
        build.status === "error" && h("pre.card.error.wrap", build.error ?? "It failed or was rolled back."),
        figures("card facts", buildFacts(build)),
        planOrTopOperators(build, { key: "plan" }),
      ),
    ),
    build.details.sql && section({ title: "SQL" }, sqlBlock(build.details.sql)),
    section({ title: "Operations" }, operations(build.operations ?? [])),
  ];
}

/** A build's figures as [label, text], always the same ones in the same order. */
export function buildFacts(build) {
  const about = (n, estimated) => (estimated && n != null ? "≈ " : "") + count(n);
  return [
    ["Took", (build.details.duration_estimated ? "≈ " : "") + duration(build.duration_ms)],
    ["Rows", about(build.rows_out, build.details.rows_out_estimated)],
    ["Rows produced", build.materialized === "incremental" ? count(build.rows_produced) : UNKNOWN],
    ["Upstream rows", count(build.rows_in)],
    ["Rows scanned", about(build.rows_scanned, build.details.rows_scanned_estimated)],
    ["Memory", bytes(build.peak_memory_bytes)],
    ["Spilled", bytes(build.spill_bytes)],
    ["Process CPU", duration(build.details.process_cpu_ms)],
    ["Overlapping builds", count(build.details.overlapping_builds)],
    ["Threads", count(build.details.threads)],
    ["Memory limit", build.details.memory_limit ?? UNKNOWN],
    ["DuckDB", build.details.duckdb_version ?? UNKNOWN],
    ["Host", build.details.host ?? UNKNOWN],
    ["Warehouse", build.details.warehouse ?? UNKNOWN],
  ];
}

export function planOrTopOperators(build, options) {
  if (build.plan) return planTree(build.plan, options);
  if (!(build.top_operators?.length > 0)) return empty("This build has no plan", whyNoPlan(build));
  const columns = [
    { title: "Costliest operators (the plan has expired)", grow: true, cell: (top) => [top.operator, " ", h("span.muted", top.table)] },
    { title: "Time", numeric: true, cell: (top) => duration(top.time_ms) },
    { title: "Share", numeric: true, cell: (top) => percent(top.pct) },
    { title: "Rows", numeric: true, cell: (top) => count(top.rows) },
  ];
  return table({ name: options.key, label: "Costliest operators", columns, rows: build.top_operators });
}

function whyNoPlan(build) {
  if (build.materialized === "view") return "A view runs inside the builds that read it.";
  if (build.status === "error") return "DuckDB keeps no profile of a statement that fails.";
  if (build.details.source === "dbt") return "dbt's artifacts hold no plans.";
  return ["It was not profiled. The setting ", h("code", "capture_plans"), " decides which builds are."];
}

function operations(all) {
  if (all.length === 0) return empty("No operations are recorded", "Only builds that pass through the driver or the agent have them.");
  return h(".paged", all.map(operation));
}

function operation(op) {
  const heap = op.heap_before_bytes != null && `${bytes(op.heap_before_bytes)} → ${bytes(op.heap_after_bytes)}`;
  const summary = h(
    "span.line",
    h("strong", words(op.kind)),
    op.failed && badge(op.interrupted ? "interrupted" : "failed", "bad"),
    op.caller_file && h("code.muted", [op.caller_file, op.caller_line].filter(Boolean).join(":")),
    h("span.end.numeric", op.rows != null && h("span.muted", `${count(op.rows)} rows · `), duration(op.duration_ms)),
  );
  const facts = figures("facts", [
    ["Number", op.parent == null ? op.number : `${op.number}, in script ${op.parent}`],
    ["Started", dateTime(op.started_at)],
    ["Called from", op.caller_method],
    ["Thread", op.thread],
    ["Planning", duration(op.planning_ms)],
    ["Process CPU", duration(op.process_cpu_ms)],
    ["Thread CPU", duration(op.thread_cpu_ms)],
    ["Allocated", bytes(op.allocated_bytes)],
    heap && ["Heap", heap],
    op.gc_count > 0 && ["Garbage collections", `${op.gc_count}, ${duration(op.gc_time_ms)}`],
  ]);
  const element = disclosure({ key: `operation ${op.number}` }, summary, h(".stack.tight", facts, op.sql && sqlBlock(op.sql)));
  element.classList.add("operation");
  return element;
}
