import { h, replace } from "havn/dom.js";
import { count } from "havn/format.js";
import { currentRoute, remember } from "havn/route.js";

/**
 * Draws one page of rows at a time, so that thousands cost nothing. The page is kept in the address
 * under the list's name. "drawPage" gets its rows, and a function that makes further choices.
 */
export function paged({ name, rows, pageSize }, drawPage) {
  const element = h(".paged");
  const param = `${name}_page`;

  function choose(changes) {
    remember({ [param]: null, ...changes });
    draw();
    if (element.getBoundingClientRect().top < 0) element.scrollIntoView();
  }

  function step(text, to, possible) {
    const onclick = () => possible && choose({ [param]: to });
    // A disabled button would drop the keyboard's place.
    return h("button", { onclick, "aria-disabled": String(!possible), "data-key": `${name} ${text}` }, text);
  }

  function draw() {
    const all = rows();
    const pages = Math.ceil(all.length / pageSize);
    const page = Math.max(1, Math.min(pages, parseInt(currentRoute().params[param]) || 1));
    const first = (page - 1) * pageSize;
    const shown = all.slice(first, first + pageSize);
    const range = `${count(first + 1)}–${count(first + shown.length)} of ${count(all.length)}`;
    replace(
      element,
      drawPage(shown, choose),
      pages > 1 &&
        h(".pager", h("span.muted", range), step("Previous", page - 1, page > 1), step("Next", page + 1, page < pages)),
    );
  }

  draw();
  return element;
}
