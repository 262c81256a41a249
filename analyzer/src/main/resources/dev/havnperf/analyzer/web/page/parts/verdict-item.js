import { h } from "havn/dom.js";
import { duration, ratio, words } from "havn/format.js";
import { badge, modelLink, when } from "havn/parts/common.js";
import { href } from "havn/route.js";

const INCIDENT_TONES = { open: "bad", recovered: "good" };

/** A slow build with its cause. "state" is that of the incident that it opened, if it did. */
export function verdictItem(verdict, { state, explained } = {}) {
  const { model_path: model, perf_id: build, baseline_perf_id: against } = verdict;
  const change = `${duration(verdict.baseline_median)} → ${duration(verdict.current_value)}`;
  const contributing = verdict.contributing?.length > 0 && `also ${verdict.contributing.map(words).join(", ")}`;
  return h(
    "li",
    h(
      ".line",
      modelLink(model, { build }),
      verdict.cause && badge(words(verdict.cause), explained ? null : "bad"),
      state && badge(state, INCIDENT_TONES[state]),
      h("span.end.numeric", h("span.muted", change), " ", h("strong", { class: !explained && "slower" }, ratio(verdict.ratio))),
    ),
    h("p", verdict.evidence ?? verdict.message),
    h(
      ".line.note",
      when(verdict.built_at),
      contributing && h("span", contributing),
      build && against && h("a", { href: href("models", model, { build, against }), "data-key": `compare ${build}` }, "Compare with a normal build"),
    ),
  );
}

export function creepItem(creep) {
  return h(
    "li",
    h(
      ".line",
      modelLink(creep.model_path),
      badge("creep", "warn"),
      h("span.end.numeric.muted", `${duration(creep.before_ms)} → ${duration(creep.recent_ms)}`),
    ),
    h("p", creep.message),
  );
}
