// A gauge and a plot.

import { h, svg } from "./dom.js";

const percent = (share) => `${(100 * share).toFixed(1)}%`;

/** A bar from zero to `value`, on a scale from `min` to 1. */
export function gauge(label, value, { min = 0, mark, tone, digits = 2 } = {}) {
  const figure = value.toLocaleString("en", {
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
    signDisplay: "negative",
  });
  const along = (level) => (level - min) / (1 - min);
  const bar = h("span", {
    style: { left: percent(along(Math.min(0, value))), width: percent(Math.abs(value) / (1 - min)) },
  });
  const marked = mark ?? (min < 0 ? 0 : null);
  const meter = {
    role: "meter",
    "aria-label": label,
    "aria-valuemin": min,
    "aria-valuemax": 1,
    "aria-valuenow": figure,
  };
  return h(
    "div",
    { class: "gauge", "data-tone": tone },
    h("span", {}, label),
    h(
      "span",
      { class: "track", ...meter },
      bar,
      marked !== null && h("span", { class: "mark", style: { left: percent(along(marked)) } }),
    ),
    h("span", {}, figure),
  );
}

/** `points` are [x, y] from 0 to 1, each holding until the next. `levels` are [y, name] and `ticks` [x, name]. */
export function plot({ summary, points, levels, ticks, tone }) {
  const at = ([x, y]) => `${(1000 * x).toFixed(1)} ${(100 * (1 - y)).toFixed(1)}`;
  const steps = points.flatMap(([x, y], n) => [
    [x, (points[n - 1] ?? [x, y])[1]],
    [x, y],
  ]);
  const curve = `M${steps.map(at).join("L")}`;
  const drawing = svg(
    "svg",
    { viewBox: "0 0 1000 100", preserveAspectRatio: "none" },
    levels.map(([y]) => svg("path", { class: "guide", d: `M${at([0, y])}H1000` })),
    svg("path", { class: "area", d: `${curve}V100L${at([points[0][0], 0])}Z` }),
    svg("path", { class: "curve", d: curve }),
  );
  const names = [
    levels.map(([y, name]) => h("span", { class: "level", style: { top: percent(1 - y) } }, name)),
    ticks.map(([x, name]) =>
      h(
        "span",
        { class: x % 1 ? "tick inner" : "tick", style: { left: percent(x), translate: percent(-x) } },
        name,
      ),
    ),
  ];
  return h(
    "figure",
    { class: "plot", role: "img", "aria-label": summary, "data-tone": tone },
    h("div", {}, drawing, names),
  );
}
