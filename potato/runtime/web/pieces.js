// The pieces that every section is made of.

import { h, update } from "./dom.js";
import { keepFresh } from "./polling.js";
import { withCode } from "./words.js";

const REFRESH_MS = 20_000;

export const card = (title, about, ...children) =>
  h(
    "section",
    { class: "card", "aria-label": title },
    h("h2", {}, title),
    about ? soft(withCode(about)) : null,
    children,
  );
export const soft = (...children) => h("p", { class: "soft" }, children);
export const words = (text) => h("p", { class: "words" }, text);
export const tag = (text, tone = "plain") => h("span", { class: "tag", "data-tone": tone }, text);
export const empty = (title, next) => h("p", { class: "empty" }, h("strong", {}, title), withCode(next));
export const entry = (id, content, ...buttons) =>
  h("li", { class: "entry", "data-id": id }, h("div", {}, content), buttons);
export const entries = (items, draw, otherwise) => (items.length ? h("ul", {}, items.map(draw)) : otherwise);
export const quotes = (title, texts) =>
  texts.length > 0 &&
  h(
    "details",
    {},
    h("summary", {}, title),
    texts.map((text) => h("blockquote", {}, text)),
  );
export const tile = (title, state, ...children) => h("li", {}, state, h("strong", {}, title), children);
export const tiles = (items, size = "wide") => h("ul", { class: `tiles ${size}` }, items);

/** An element that shows what `draw` fetches, or why it could not, until `signal` ends it. */
export function live(signal, draw, { events = [], everyMs = REFRESH_MS } = {}) {
  const element = h("div", { class: "stack" }, soft("Asking Potato…"));
  const failed = (problem) => h("p", { class: "card problem", role: "alert" }, withCode(problem.message));
  const refresh = async () => update(element, await draw().catch(failed));
  const changes = ["acted", "forgotten", "replaced", ...events];
  element.refresh = keepFresh(refresh, { everyMs, events: changes, signal });
  return element;
}
