// Making elements. A string is only ever a text node, so nobody's words can become markup.

const SVG = "http://www.w3.org/2000/svg";

export const byId = (id) => document.getElementById(id);

/** `h("p", {class: "soft", onclick}, "text", child)`. Attributes and children that are false or null are left out. */
export const h = (tag, ...rest) => build(document.createElement(tag), ...rest);
export const svg = (tag, ...rest) => build(document.createElementNS(SVG, tag), ...rest);

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child != null && child !== false));
  return element;
}

const drawn = new WeakMap();

/** As `fill`, unless nothing would look different: then focus, selection and open details stay as they are. */
export function update(element, ...children) {
  const fresh = h("div", {}, children);
  if (drawn.get(element) === fresh.outerHTML) return;
  drawn.set(element, fresh.outerHTML);
  const hadFocus = element.contains(document.activeElement);
  fill(element, [...fresh.childNodes]);
  if (hadFocus) document.querySelector("main").focus({ preventScroll: true });
}

function build(element, attributes = {}, ...children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "style") Object.assign(element.style, value);
    else if (value != null && value !== false) element.setAttribute(name, value);
  }
  return fill(element, children);
}
