// Numbers, times and hints, worded for people.

import { h } from "./dom.js";

const RELATIVE = new Intl.RelativeTimeFormat("en");
const UNITS_S = { day: 86_400, hour: 3600, minute: 60 };
// A time from the robot is in its own zone, and is shown as written.
const DATE = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short", timeZone: "UTC" });

export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const count = (n, one, many = `${one}s`) => `${n.toLocaleString("en")} ${n === 1 ? one : many}`;
export const listed = (items) => new Intl.ListFormat("en-GB").format(items);
export const dotted = (...parts) => parts.filter(Boolean).join(" · ");

export function ago(seconds) {
  const [unit, size] =
    Object.entries(UNITS_S).find(([, size]) => seconds >= size * (size > 60 ? 2 : 1)) ?? [];
  return unit ? RELATIVE.format(-Math.round(seconds / size), unit) : "just now";
}

export const agoInDays = (days) => ago(days * UNITS_S.day);

/** `time` is null where the robot did not know the date. */
export const when = ({ time, age_days }) =>
  time ? DATE.format(new Date(`${time.slice(0, 19)}Z`)) : agoInDays(age_days);

/** The robot's hints put commands between backticks. */
export const withCode = (text) => text.split("`").map((piece, n) => (n % 2 ? h("code", {}, piece) : piece));
