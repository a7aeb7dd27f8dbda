import { action, notifyOfCopies } from "../actions.js";
import { get, post } from "../api.js";
import { h } from "../dom.js";
import { card, empty, entries, entry, live, quotes, soft, tag, words } from "../pieces.js";
import { capital, dotted, when } from "../words.js";

const STATES = {
  staged: ["about to apply", "doubt"],
  held: ["waits for your yes", "doubt"],
  applied: ["applied", "good"],
};
const ABOUT =
  "A habit that lasts may become part of who Potato is. You are told first, and you can always undo it.";

export default { name: "soul", title: "Soul", open: (signal) => live(signal, draw, { events: ["reply"] }) };

async function draw() {
  const [soul, { log }] = await Promise.all([get("soul"), get("soul/log")]);
  const none = empty("No amendments.", "They grow out of biases, over a week at the least.");
  const traits = h(
    "p",
    { class: "tags" },
    soul.core_traits.map((trait) => tag(trait)),
  );
  return [
    card(
      "Amendments",
      ABOUT,
      entries(soul.amendments, amendment, none),
      soul.file_news ? soft(soul.file_news) : null,
    ),
    card("Core traits", `No amendment can change these. ${soul.name} is always:`, traits),
    log.length > 0 && card("How it has changed", "", entries(log.reverse(), change)),
  ];
}

function amendment({ id, text, status, doubt, biases }) {
  const confirm = {
    question: "Revert this amendment?",
    concerning: text,
    consequence: "Its words are erased, and it cannot come back.",
  };
  const approve = () => post(`soul/approve/${id}`).then(() => "Approved. It is part of Potato now.");
  async function revert() {
    const { backups, kept_edits: edits } = await post(`soul/revert/${id}`);
    notifyOfCopies("Reverted.", [...backups, ...edits]);
  }
  const content = [
    words(text),
    soft(tag(...STATES[status]), " ", dotted(`Amendment ${id}`, status === "held" && doubt)),
    quotes(
      "The biases behind it",
      biases.map(({ description }) => description),
    ),
  ];
  return entry(
    id,
    content,
    status !== "applied" && action("Approve", approve, { class: "primary" }),
    action("Revert", revert, { confirm }),
  );
}

function change(event) {
  const what = event.amendment ? `Amendment ${event.amendment} ${event.event}` : capital(event.event);
  return entry(null, [words(`${what}. ${event.detail}`), soft(when(event))]);
}
