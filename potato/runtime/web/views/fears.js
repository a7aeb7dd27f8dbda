import { action } from "../actions.js";
import { get, post } from "../api.js";
import { h } from "../dom.js";
import { gauge, plot } from "../figures.js";
import { card, empty, entries, entry, live, quotes, soft, tag } from "../pieces.js";
import { ago, count, dotted, when } from "../words.js";

const NAMES = {
  fall: "Falling",
  shaking: "Being shaken",
  travel: "Being far from home",
  stranger: "Strangers",
  darkness: "The dark",
};
const WHY_NOT = {
  "not safe":
    "Not now: it is distressed, or had a fright within the last half hour. Try when it has settled.",
  "enough for today": "That is all that helps in one day. Try again tomorrow.",
};
const ABOUT =
  "A fear eases when it is recalled in safety, with you or in sleep. A trauma eases only as far as its floor.";

export default {
  name: "fears",
  title: "Fears",
  open: (signal) => card("Fears", ABOUT, live(signal, draw, { events: ["episode", "reply"] })),
};

async function draw() {
  const [{ fears }, { weights }] = await Promise.all([get("fears"), get("page/fears")]);
  const none = empty(
    "Potato is afraid of nothing so far.",
    "A fall, the dark, a stranger or a long trip can leave a fear behind.",
  );
  return entries(fears, (fear) => row(fear, weights[fear.threat] ?? []), none);
}

function row(fear, history) {
  const name = NAMES[fear.threat];
  const tone = fear.trauma ? "bad" : "doubt";
  const content = [
    h("h3", {}, name, " ", fear.trauma && tag("trauma", tone)),
    soft(
      dotted(
        `Peak ${fear.peak.toFixed(2)}`,
        fear.trauma && `floor ${fear.floor.toFixed(3)}`,
        fear.exposures && count(fear.exposures, "bad fright"),
      ),
    ),
    gauge("Weight", fear.weight, { mark: fear.trauma ? fear.floor : undefined, tone, digits: 3 }),
    history.some(({ weight }) => weight > fear.weight) && descent(fear, history, tone),
    quotes(
      "What happened",
      fear.episodes.map((episode) => `${episode.text} (${when(episode)})`),
    ),
  ];
  return entry(
    fear.id,
    content,
    action("Talk it over", () => talkOver(fear)),
  );
}

function descent(fear, history, tone) {
  const span = Math.max(history[0].age_s, 60);
  const top = Math.max(...history.map(({ weight }) => weight));
  return plot({
    summary: `Its weight has fallen from ${top.toFixed(2)} to ${fear.weight.toFixed(2)}.`,
    points: [...history, { age_s: 0, weight: fear.weight }].map(({ age_s, weight }) => [
      1 - age_s / span,
      weight / top,
    ]),
    levels: [[1, top.toFixed(2)], fear.trauma ? [fear.floor / top, "floor"] : [0, "gone"]],
    ticks: [
      [0, ago(span)],
      [1, "now"],
    ],
    tone,
  });
}

async function talkOver({ id }) {
  const {
    counted,
    outcome,
    weight_before: before,
    fears: [{ weight }],
  } = await post("therapy", { id: `${id}` });
  if (!counted) throw new Error(WHY_NOT[outcome]);
  return weight < before
    ? `That helped: it eased from ${before.toFixed(4)} to ${weight.toFixed(4)}.`
    : "This fear is as light as it can be.";
}
