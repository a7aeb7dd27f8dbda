import { get } from "../api.js";
import { h } from "../dom.js";
import { card, empty, entries, entry, live, quotes, soft, tag, tile, tiles, words } from "../pieces.js";
import { capital, count, dotted, listed, withCode } from "../words.js";

const VERDICTS = { contradicted: "bad", unresolved: "doubt", supported: "good" };

// An audit reads the whole ledger, so it runs when the section is opened and not on a timer.
export default { name: "audit", title: "Audit", open: (signal) => live(signal, draw, { everyMs: 0 }) };

async function draw() {
  const { newborn, summary, claims, mechanisms, stores, untrusted_tasks: untrusted } = await get("audit");
  const doubt =
    untrusted.length > 0 &&
    soft(`This model is not trusted to judge: ${listed(untrusted).replaceAll("_", " ")}.`);
  const finding = newborn ? empty("Nothing to check yet.", summary) : words(summary);
  return [
    card(
      "Audit",
      "What Potato says of itself, checked by code against the ledger of what really happened.",
      finding,
      doubt,
    ),
    claims.length > 0 &&
      card(
        "Claims",
        "",
        Object.keys(VERDICTS).map((verdict) => group(verdict, claims)),
      ),
    card(
      "Mechanisms",
      "One that had chances and no effect is flagged.",
      tiles(mechanisms.sort((a, b) => b.flagged - a.flagged).map(mechanism)),
    ),
    card("Stores", "", tiles(stores.map(store))),
  ];
}

function group(verdict, claims) {
  const own = claims.filter((each) => each.verdict === verdict);
  const heading = h("summary", {}, tag(`${own.length} ${verdict}`, VERDICTS[verdict]));
  return own.length > 0 && h("details", { open: verdict === "contradicted" }, heading, entries(own, claim));
}

function claim({ key, text, reason, source, rows, misplaced_belief: misplaced }) {
  return entry(key, [
    words(`“${text}”`),
    soft(misplaced && [tag("but you believe it", "bad"), " "], withCode(dotted(capital(source), reason))),
    quotes(
      "The rows behind this",
      rows.map((row) => `${row.table} ${row.id}: ${row.text}`),
    ),
  ]);
}

function mechanism({ name, does, state, flagged, reason, chances, runs, effects }) {
  const tone = flagged ? "bad" : state === "working" ? "good" : "plain";
  const counts = h("p", {}, dotted(count(chances, "chance"), count(runs, "run"), count(effects, "effect")));
  return tile(
    capital(name.replaceAll("_", " ")),
    tag(state, tone),
    soft(capital(does)),
    counts,
    flagged && words(withCode(reason)),
  );
}

function store({ name, writes, merges, evictions, kept }) {
  return tile(
    capital(name),
    tag(`${kept} kept`),
    soft(dotted(count(writes, "write"), count(merges, "merge"), count(evictions, "eviction"))),
  );
}
