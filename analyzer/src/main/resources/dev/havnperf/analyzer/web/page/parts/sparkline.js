import { svg } from "havn/dom.js";
import { duration } from "havn/format.js";

const [WIDTH, HEIGHT, MARGIN] = [104, 20, 2.5];

/** The latest durations, oldest first. The scale starts at zero, so that noise looks flat. */
export function sparkline(values) {
  if (values.length < 2) return null;
  const top = Math.max(...values, 1);
  const points = values.map((ms, i) => [
    MARGIN + (i * (WIDTH - 2 * MARGIN)) / (values.length - 1),
    HEIGHT - MARGIN - (ms / top) * (HEIGHT - 2 * MARGIN),
  ]);
  const [cx, cy] = points.at(-1);
  const label = `From ${duration(values[0])} to ${duration(values.at(-1))} over ${values.length} builds`;
  return svg(
    "svg.sparkline",
    { width: WIDTH, height: HEIGHT, role: "img" },
    svg("title", label),
    svg("polygon", { points: `${MARGIN},${HEIGHT} ${points.join(" ")} ${cx},${HEIGHT}` }),
    svg("polyline", { points: points.join(" ") }),
    svg("circle", { cx, cy, r: 2 }),
  );
}
