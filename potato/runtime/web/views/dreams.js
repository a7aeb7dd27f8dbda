import { get } from "../api.js";
import { h } from "../dom.js";
import { card, empty, entries, entry, live, soft, tag, words } from "../pieces.js";
import { dotted, when } from "../words.js";

const SHOWN = 60;
const ABOUT = "Dreams are made up from memories, and Potato never takes one for a fact.";

export default {
  name: "dreams",
  title: "Dreams",
  open: (signal) => card("Dream diary", ABOUT, live(signal, draw)),
};

async function draw() {
  const { dreams } = await get("dreams", { limit: SHOWN });
  return entries(
    dreams,
    row,
    empty(
      "No dreams yet.",
      "Potato dreams at night, once it has some memories. `potato sleep` gives it a nap now.",
    ),
  );
}

function row(dream) {
  return entry(dream.id, [
    h(
      "h3",
      {},
      dream.time ? when(dream) : `Day ${Math.floor(dream.lived_days) + 1}`,
      " ",
      dream.nightmare && tag("nightmare", "bad"),
    ),
    words(dream.text),
    soft(
      dotted(
        `Frightening: ${dream.score.toFixed(2)}`,
        dream.residue && `woke with a fear of ${dream.residue.toFixed(2)}`,
      ),
    ),
  ]);
}
