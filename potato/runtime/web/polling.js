// For what the event stream does not carry.

import { on } from "./events.js";

let connected = false;
on("connected", () => (connected = true));
on(["lost", "refused"], () => (connected = false));

/** Call `refresh` on each connection and each of `events`, and every so often while somebody is looking. */
export function keepFresh(refresh, { everyMs, events = [], signal }) {
  let busy = false;
  let again = false;
  async function run() {
    if (!connected || document.hidden || signal?.aborted) return;
    if (busy) return void (again = true); // one at a time, so that an old answer never lands last
    [busy, again] = [true, false];
    await refresh().finally(() => (busy = false));
    if (again) run();
  }
  on(["connected", ...events], run, signal);
  const timer = everyMs && setInterval(run, everyMs);
  signal?.addEventListener("abort", () => clearInterval(timer));
  run();
  return run;
}
