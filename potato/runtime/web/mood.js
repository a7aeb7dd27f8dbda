// The face, and how Potato feels and why.

import { byId, h, update } from "./dom.js";
import { on } from "./events.js";
import { gauge } from "./figures.js";
import { soft } from "./pieces.js";
import { listed } from "./words.js";

const GLAD_FROM_VALENCE = 0.6;
const now = { name: "Potato", asleep: false, comfort: 0, comforts: [], activity: "idle" };

export function showMood() {
  byId("feeling").setAttribute("aria-live", "polite");
  on(["status", "feelings", "activity"], (news) => {
    Object.assign(now, news);
    if (now.mood) draw(now);
  });
}

function draw({ name, mood, fear, stress, comfort, valence, causes, comforts, asleep, activity }) {
  const word = asleep && mood === "calm" ? "asleep" : mood;
  const face = byId("face");
  face.dataset.look = word === "calm" && valence >= GLAD_FROM_VALENCE ? "glad" : word;
  face.dataset.activity = activity;
  face.setAttribute("aria-label", `${name}’s face, looking ${face.dataset.look}`);
  byId("mood").dataset.tone = mood;
  document.title = `${name} is ${word}`;
  update(
    byId("feeling"),
    h("h2", {}, `${name} is `, h("span", {}, word)),
    reasons(
      mood,
      causes.map((cause) => cause.words),
      comforts,
    ),
  );
  update(
    byId("levels"),
    gauge("Fear", fear),
    gauge("Stress", stress),
    gauge("Comfort", comfort, { tone: "good" }),
  );
}

function reasons(mood, causes, comforts) {
  const because = (why) => h("p", {}, why ? `“Because ${why}.”` : "“Nothing is troubling me.”");
  const lingering = (rest) => rest.length > 0 && soft(`Also on my mind: ${rest.join("; ")}.`);
  if (mood === "calm") return [because(listed(comforts)), lingering(causes)];
  const [strongest, ...rest] = causes;
  return [
    because(strongest),
    lingering(rest) || (comforts.length > 0 && soft(`It helps that ${listed(comforts)}.`)),
  ];
}
