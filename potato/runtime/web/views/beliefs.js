import { action } from "../actions.js";
import { get, post } from "../api.js";
import { h } from "../dom.js";
import { gauge } from "../figures.js";
import { card, empty, entries, entry, live, soft, words } from "../pieces.js";
import { capital, count, dotted } from "../words.js";

const ABOUT = "Evidence moves these, a little at a time. Pressure and flattery do not.";

export default {
  name: "beliefs",
  title: "Beliefs",
  open: (signal) => live(signal, draw, { events: ["reply"] }),
};

async function draw() {
  const state = await get("beliefs", { no_wait: true }); // weighing takes model time, which is for idle moments
  const none = empty(
    "No opinions yet.",
    "Give Potato a reason for something in the chat, or try `potato teach`.",
  );
  const pending = dotted(
    state.waiting && `${count(state.waiting, "message")} still to weigh`,
    state.staged.length && `${count(state.staged.length, "change")} about to settle`,
  );
  const { warnings } = state.health;
  return [
    card("Beliefs", ABOUT, entries(state.beliefs, belief, none), pending ? soft(`${pending}.`) : null),
    snapshot(state),
    warnings.length > 0 && card("Worth a look", "", warnings.map(words)),
  ];
}

function belief({ id, words: worded, position, confidence, evidence }) {
  return entry(id, [
    h("h3", { class: "words" }, capital(worded)),
    soft(`From ${count(evidence, "piece")} of evidence.`),
    gauge("Against, for", position, { min: -1 }),
    gauge("Confidence", confidence, { tone: "plain" }),
  ]);
}

function snapshot({ snapshot: { version, text, held }, versions }) {
  if (!text && !held.length) return null;
  const earlier = [
    ...versions.filter((each) => each.version && each.version < version),
    { version: 0, interaction: 0 },
  ];
  const waiting = [soft("These wait for your yes."), held.map((sentence) => h("blockquote", {}, sentence))];
  const approve = action("Approve", () => post("beliefs/approve").then(() => "Approved."), {
    class: "primary",
  });
  return card(
    "In its own words",
    `Version ${version} of what it tells itself before it answers.`,
    words(text),
    held.length > 0 && h("ul", {}, entry("held", waiting, approve)),
    h("details", {}, h("summary", {}, "Earlier versions"), entries(earlier, oldVersion)),
  );
}

function oldVersion({ version, interaction }) {
  const confirm = {
    question: `Go back to version ${version}?`,
    consequence: "The beliefs formed since are given up for good.",
  };
  const back = () => post("beliefs/rollback", { version }).then(() => `Back at version ${version}.`);
  const age = version ? `after ${count(interaction, "exchange")}` : "with no opinions";
  return entry(version, `Version ${version}, ${age}`, action("Roll back", back, { confirm }));
}
