// The conversation, typed or spoken. It is made once, so a draft and what was said outlast a visit elsewhere.

import { get, post } from "../api.js";
import { fill, h } from "../dom.js";
import { on } from "../events.js";
import { empty } from "../pieces.js";
import { capital, withCode } from "../words.js";

const MOST_BUBBLES = 200;

const log = h("div", { class: "talk", role: "log", "aria-label": "Conversation", tabindex: 0 });
const input = h("input", {
  "aria-label": "Your message",
  placeholder: "Say something…",
  autocomplete: "off",
  enterkeyhint: "send",
});
const doing = h("span", { class: "soft" });
const problem = h("p", { class: "problem", role: "alert" });
const element = h(
  "section",
  { class: "card", "aria-label": "Chat" },
  h("div", { class: "row chat-title" }, h("h2", {}, "Chat"), doing),
  log,
  h("form", { class: "row", onsubmit: send }, input, h("button", { class: "primary" }, "Send")),
  problem,
);
let unanswered = 0;

on("connected", () => {
  unanswered = 0;
  reload();
});
on(["forgotten", "replaced"], reload);
on("heard", ({ text }) => {
  unanswered += 1;
  add(fromPerson(text));
});
on("reply", ({ text }) => {
  if (!unanswered) return reload(); // the page came in mid-turn, and missed the question
  unanswered -= 1;
  if (text) add(fromPotato(text));
});
on("announcement", ({ text }) => add(fromPotato(text)));
on(["activity", "status"], ({ activity }) => fill(doing, activity !== "idle" && `${capital(activity)}…`));

export function chat() {
  requestAnimationFrame(scrollToEnd);
  return element;
}

const bubble = (side, speaker, text) => h("p", { class: `bubble words ${side}` }, speaker, text);
const unseen = (speaker) => h("span", { class: "unseen" }, `${speaker}: `);
const fromPerson = (text, guest) => bubble("person", guest ? h("b", {}, `${guest}: `) : unseen("You"), text);
const fromPotato = (text) => bubble("potato", unseen("Potato"), text);

function scrollToEnd() {
  log.scrollTop = log.scrollHeight;
}

function add(said) {
  log.querySelector(".empty")?.remove();
  log.append(said);
  if (log.children.length > MOST_BUBBLES) log.firstChild.remove();
  scrollToEnd();
}

async function reload() {
  const past = h("span", { hidden: "" }); // holds the history's place, ahead of whatever is said meanwhile
  fill(log, past);
  const { turns } = await get("page/turns").catch(() => ({ turns: [] }));
  past.replaceWith(
    ...turns.flatMap(({ text, speaker, reply }) => [
      fromPerson(text, speaker),
      ...(reply ? [fromPotato(reply)] : []),
    ]),
  );
  if (!log.children.length)
    fill(log, empty("Say hello.", "Ask how it feels, or tell it something worth remembering."));
  scrollToEnd();
}

async function send(event) {
  event.preventDefault();
  const text = input.value.trim();
  if (!text) return;
  input.value = "";
  fill(problem);
  try {
    await post("say", { text });
  } catch (error) {
    input.value ||= text;
    fill(problem, withCode(error.message));
  }
}
