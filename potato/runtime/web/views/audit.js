import { get } from "../api.js";
import { h } from "../dom.js";
import { card, empty, entries, entry, live, quotes, soft, table, tag, words } from "../pieces.js";
import { capital, listed } from "../words.js";

const VERDICTS = { supported: "good", contradicted: "bad", unresolved: "doubt" };

// An audit reads the whole ledger, so it runs when the section is opened and not on a timer.
export default { name: "audit", title: "Audit", open: (signal) => live(signal, draw, { everyMs: 0 }) };

async function draw() {
  const { summary, claims, mechanisms, stores, untrusted_tasks: untrusted } = await get("audit");
  const doubt = untrusted.length > 0 && soft(`This model is not trusted to judge: ${listed(untrusted)}.`);
  const none = empty("Potato claims nothing yet.", "Claims come from its soul, its beliefs and its account of itself.");
  return [
    card("Audit", "What Potato says of itself, checked by code against the ledger of what really happened.", words(summary), doubt),
    card("Claims", "", entries(claims, claim, none)),
    card("Mechanisms", "One that had chances and no effect is flagged.", table(["Name", "Chances", "Runs", "Effects"], mechanisms.map(mechanism))),
    card("Stores", "", table(["Name", "Writes", "Merged", "Evicted", "Kept"], stores.map(store))),
  ];
}

function claim({ key, text, verdict, reason, source, rows, misplaced_belief: misplaced }) {
  return entry(key, [
    words(`“${text}”`),
    soft(tag(verdict, VERDICTS[verdict]), " ", misplaced && [tag("but you believe it", "bad"), " "], `${reason} From its ${source}.`),
    quotes("The rows behind this", rows.map((row) => `${row.table} ${row.id}: ${row.text}`)),
  ]);
}

function mechanism({ name, does, state, flagged, reason, chances, runs, effects }) {
  const tone = flagged ? "bad" : state === "working" ? "good" : "plain";
  const heading = [capital(name.replaceAll("_", " ")), " ", tag(state, tone), h("p", { class: flagged ? "problem" : "soft" }, flagged ? reason : capital(does))];
  return [heading, chances, runs, effects];
}

const store = ({ name, writes, merges, evictions, kept }) => [capital(name), writes, merges, evictions, kept];
