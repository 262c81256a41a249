// The only place that makes elements. Strings always become text nodes, never markup.

const SVG_NAMESPACE = "http://www.w3.org/2000/svg";

/**
 * Makes an element: h("a.quiet", { href }, "text", child, [more]).
 * Attributes are optional. Null and false are left out, as attributes and as children.
 */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  return fill(document.createElement(tag || "div"), classes, rest);
}

/** Like h, for SVG. */
export function svg(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  return fill(document.createElementNS(SVG_NAMESPACE, tag), classes, rest);
}

/** Replaces an element's children, and keeps the keyboard's place if it was among them. */
export function replace(element, ...children) {
  const focused = element.contains(document.activeElement) ? document.activeElement : null;
  element.replaceChildren(...nodes(children));
  const successor = focused && findByKey(element, focused.dataset.key);
  successor?.focus({ preventScroll: true });
  if (successor && focused.selectionStart != null) {
    successor.setSelectionRange(focused.selectionStart, focused.selectionEnd);
  }
}

/** A "data-key" names the same control across two drawings of a view. */
export function findByKey(element, key) {
  return key ? element.querySelector(`[data-key="${CSS.escape(key)}"]`) : null;
}

function fill(element, classes, rest) {
  const hasAttributes = rest[0]?.constructor === Object;
  for (const [name, value] of Object.entries(hasAttributes ? rest[0] : {})) {
    if (!present(value)) continue;
    if (name.startsWith("on")) {
      element.addEventListener(name.slice(2), value);
    } else if (name === "style") {
      // The content security policy forbids style attributes, but not the object model.
      Object.entries(value).forEach(([key, css]) => element.style.setProperty(key, css));
    } else {
      element.setAttribute(name, value === true ? "" : value);
    }
  }
  if (classes.length > 0) element.classList.add(...classes);
  element.append(...nodes(hasAttributes ? rest.slice(1) : rest));
  return element;
}

const nodes = (children) => children.flat(Infinity).filter(present);

const present = (value) => value != null && value !== false;
