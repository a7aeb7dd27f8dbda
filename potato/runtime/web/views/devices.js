// The devices, and whatever is wrong with any part.

import { h, update } from "../dom.js";
import { on } from "../events.js";
import { card, empty, soft, tag, tile, tiles } from "../pieces.js";
import { capital, withCode } from "../words.js";

const NAMES = { imu: "Motion", gps: "GPS", led: "Mood light", thermal: "Heat" };
const TONES = { ok: "good", starting: "doubt", stale: "doubt", failed: "bad" };

const list = h("div", { class: "stack" });
export const devices = card("Devices", "", list);

on("status", (status) => {
  const audio = ["speaker", "microphone"]
    .filter((name) => status[name])
    .map((name) => ({ name, state: "ok", part: status[name] }));
  const faults = status.faults.map(({ part, problem, hint }) => ({
    name: part,
    state: "failed",
    problem,
    hint,
  }));
  // A device's own row wins over its fault, and a fault over the audio that it belongs to.
  const parts = [
    ...new Map([...audio, ...faults, ...status.devices].map((part) => [part.name, part])).values(),
  ];
  const fitted = parts.filter((part) => !missing(part)).sort((a, b) => ailing(b) - ailing(a));
  const others =
    parts.some(missing) && soft(`Not connected: ${parts.filter(missing).map(title).join(", ")}.`);
  const none = empty("No devices.", "`potato doctor` says what is missing, and how to connect it.");
  update(list, fitted.length ? tiles(fitted.map(described), "narrow") : none, others);
});

const title = ({ name }) => NAMES[name] ?? capital(name);
const missing = ({ state }) => state === "off" || state === "absent";
const ailing = ({ state }) => state === "failed" || state === "stale";

function described(device) {
  const { state, part, problem, hint } = device;
  const trouble = ailing(device) && problem && h("p", { class: "words" }, withCode(`${problem} ${hint}`));
  return tile(title(device), tag(state, TONES[state]), trouble || soft(part));
}
