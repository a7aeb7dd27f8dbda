import { action, notifyOfCopies } from "../actions.js";
import { get, post } from "../api.js";
import { h } from "../dom.js";
import { card, empty, entries, entry, live, soft, tag, words } from "../pieces.js";
import { count, when } from "../words.js";

const PAGE = 30;
const MOST_LISTED = 10_000;
const LABELS = { dream: ["dream", "doubt"], episode: ["fright", "afraid"] };

export default { name: "memories", title: "Memories", open };

function open(signal) {
  let query = "";
  let limit = PAGE;
  const found = live(signal, () => (query ? matches(query) : latest(limit, more)), {
    events: ["reply", "episode"],
  });
  const box = h("input", {
    type: "search",
    "aria-label": "Search memories",
    placeholder: "Who, what or when…",
  });
  box.addEventListener("input", (event) => box.value || search(event));

  function search(event) {
    event.preventDefault();
    query = box.value.trim();
    found.refresh();
  }

  function more() {
    limit = Math.min(2 * limit, MOST_LISTED);
    found.refresh();
  }

  const form = h(
    "form",
    { class: "row", role: "search", onsubmit: search },
    box,
    h("button", { class: "primary" }, "Search"),
  );
  return card("Memories", "What Potato was told, what happened to it and what it dreamt.", form, found);
}

async function latest(limit, more) {
  const { memories, total } = await get("memory/list", { limit });
  if (!total)
    return empty("Nothing is remembered yet.", "Tell Potato something in the chat, and it will be here.");
  const older =
    memories.length < Math.min(total, MOST_LISTED) && h("button", { onclick: more }, "Show older ones");
  return [soft(`${count(total, "memory", "memories")}, newest first.`), entries(memories, row), older];
}

async function matches(query) {
  const { memories } = await post("memory/search", { query, limit: PAGE }); // so that the words are in no address
  return entries(
    memories,
    row,
    empty("Potato remembers nothing like that.", "Try other words, or a time such as “yesterday”."),
  );
}

function row(memory) {
  const label =
    memory.kind === "conversation"
      ? [memory.speaker || "you"]
      : (LABELS[memory.kind] ?? [memory.kind, "good"]);
  const confirm = {
    question: "Forget this for good?",
    concerning: memory.text,
    consequence: "All that was learnt from it is erased too. This cannot be undone.",
  };
  const button = action("Forget", () => forget(memory), { confirm, class: "quiet" });
  return entry(memory.id, [words(memory.text), soft(tag(...label), " ", when(memory))], button);
}

async function forget({ id }) {
  const { backups } = await post("memory/forget", { ids: [id] });
  notifyOfCopies("Forgotten.", backups);
}
