// What Potato makes of each person, and of itself.

import { action } from "../actions.js";
import { get, post } from "../api.js";
import { card, empty, entries, entry, live, quotes, soft, tag, words } from "../pieces.js";
import { capital, dotted, when } from "../words.js";

const STATES = {
  settled: ["settled", "good"],
  unsettled: ["not sure yet"],
  held: ["waits for your yes", "doubt"],
};

export default { name: "notes", title: "Notes", open: (signal) => live(signal, draw) };

async function draw() {
  const [{ traits }, { entries: story }] = await Promise.all(
    ["picture", "narrative"].map((route) => get(route, { history: true })),
  );
  const strangers = empty(
    "It does not know you yet.",
    "Tell Potato what you like and how you think. It mulls that over when idle.",
  );
  const blank = empty("Its story has not begun.", "Potato writes a line when something happens to it.");
  return [
    card(
      "About people",
      "Its guesses from what was said. They firm up when it hears the same again.",
      entries(traits, trait, strangers),
    ),
    card("About itself", "The story that it tells of itself.", entries(story, line, blank)),
  ];
}

function note(item, text, topic, ...buttons) {
  const steps = item.history.map((step) =>
    dotted(capital(step.effect), when(step), step.said && `“${step.said}”`),
  );
  const facts = soft(
    tag(...(STATES[item.state] ?? [item.state])),
    " ",
    dotted(capital(topic), `confidence ${item.confidence.toFixed(2)}`),
  );
  return entry(item.id, [words(text), facts, quotes("How it came to this", steps)], buttons);
}

function trait(item) {
  const text = `${item.person ? `${item.person} is` : "You are"} ${item.text}.`;
  const confirm = { question: "Erase this note?", concerning: text, consequence: "This cannot be undone." };
  const erase = () => post("picture/forget", { id: item.id }).then(() => "Erased.");
  return note(item, text, item.dimension, action("Erase", erase, { confirm, class: "quiet" }));
}

function line(item) {
  const confirm = {
    question: "Take this out of its story?",
    concerning: item.text,
    consequence: "Potato will not write it again.",
  };
  const change = (verb, done) => () => post(`narrative/${verb}`, { id: item.id }).then(() => done);
  return note(
    item,
    item.text,
    item.chapter,
    item.state === "held" && action("Approve", change("approve", "Approved."), { class: "primary" }),
    action("Revert", change("revert", "Reverted."), { confirm, class: "quiet" }),
  );
}
