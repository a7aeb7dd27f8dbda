// The controls of an emulated body. A real robot has none.

import { action } from "./actions.js";
import { get, post } from "./api.js";
import { byId, fill, h, update } from "./dom.js";
import { keepFresh } from "./polling.js";

const REFRESH_MS = 2000;
// Each button's control and label, given the world as it is.
const CONTROLS = [
  () => ["drop", "Drop it"],
  () => ["pick-up", "Pick it up"],
  ({ dark }) => (dark ? ["lighten", "Lights on"] : ["darken", "Darken the room"]),
  ({ away }) => (away ? ["come-home", "Bring it home"] : ["drive-away", "Drive it away"]),
];

export function showWorld() {
  let world = null;
  const about = h("p", { class: "soft" });
  const buttons = CONTROLS.map((control) =>
    action("", async () => draw(await post(`page/world/${control(world)[0]}`))),
  );
  fill(
    byId("world"),
    h("h2", { id: "world-title" }, "Its pretend world"),
    about,
    h("div", { class: "buttons" }, buttons),
  );

  function draw(answer) {
    world = answer.world;
    byId("world").hidden = !world;
    if (!world) return;
    buttons.forEach((button, n) => update(button, CONTROLS[n](world)[1]));
    const script = `A script is playing, until you use one of these. ${world.note}`;
    update(
      about,
      world.scripted ? script : "The sensors are emulated. What it feels through them, it will remember.",
    );
  }

  // A lost connection has its own banner.
  keepFresh(() => get("page/world").then(draw, () => {}), { everyMs: REFRESH_MS });
}
