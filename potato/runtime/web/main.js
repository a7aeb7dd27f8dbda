// Wires the page together.

import { get } from "./api.js";
import { byId, update } from "./dom.js";
import { publish } from "./events.js";
import { showMood } from "./mood.js";
import { keepFresh } from "./polling.js";
import { route } from "./router.js";
import { startSession } from "./session.js";
import audit from "./views/audit.js";
import beliefs from "./views/beliefs.js";
import biases from "./views/biases.js";
import dreams from "./views/dreams.js";
import fears from "./views/fears.js";
import home from "./views/home.js";
import memories from "./views/memories.js";
import notes from "./views/notes.js";
import soul from "./views/soul.js";
import { showWorld } from "./world.js";

const STATUS_MS = 5000;

function tell(status) {
  update(byId("name"), status.name);
  update(byId("identity"), status.agent);
  byId("identity").hidden = status.agent === status.name.toLowerCase() || status.agent === "potato";
  publish("status", status);
}

startSession();
showMood();
showWorld();
route([home, memories, fears, dreams, biases, soul, beliefs, notes, audit]);
// A lost connection has its own banner.
keepFresh(() => get("status").then(tell, () => {}), {
  everyMs: STATUS_MS,
  events: ["feelings", "fault", "recovered", "acted"],
});
