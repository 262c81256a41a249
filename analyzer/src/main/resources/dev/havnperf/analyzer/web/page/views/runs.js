import { get } from "havn/api.js";
import { h } from "havn/dom.js";
import { plural } from "havn/format.js";
import { empty, pageHeading } from "havn/parts/common.js";
import { runsTable } from "havn/parts/runs-table.js";

const MOST_RUNS = 500;

export async function runsView() {
  const runs = await get(["runs"], { limit: MOST_RUNS });
  return [
    pageHeading("Runs", runs.length > 0 && h("span.muted", `the latest ${plural(runs.length, "run")}`)),
    runs.length > 0
      ? runsTable(runs)
      : empty("No runs yet", "A run is the builds of one pipeline execution. It appears here with its first build."),
  ];
}
