// The plot of the last day's distress.

import { get } from "../api.js";
import { plot } from "../figures.js";
import { card, live } from "../pieces.js";
import { ago } from "../words.js";

const MOODS = [
  [0, "calm"],
  [0.2, "uneasy"],
  [0.4, "afraid"],
  [0.65, "terrified"],
];
// A young Potato's few minutes would be a sliver of a whole day.
const SPANS_S = [120, 600, 3600, 6 * 3600, 24 * 3600];

export const day = (signal) =>
  card("The last day", "", live(signal, draw, { events: ["feelings"], everyMs: 5000 }));

async function draw() {
  const { moods } = await get("moods");
  const span = SPANS_S.find((span) => span >= moods[0].age_s) ?? SPANS_S.at(-1);
  const worst = moods.reduce((a, b) => (b.distress > a.distress ? b : a));
  return plot({
    summary:
      worst.mood === "calm" ? "Calm throughout." : `At its worst it was ${worst.mood}, ${ago(worst.age_s)}.`,
    points: moods.map(({ age_s, distress }) => [1 - age_s / span, distress]),
    levels: MOODS,
    ticks: [
      [0, ago(span)],
      [0.5, ago(span / 2)],
      [1, "now"],
    ],
  });
}
