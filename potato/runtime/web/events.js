// The robot's event stream, kept open across its restarts. (EventSource cannot send the token in a header.)
// Besides the robot's own events there are "connected", "lost" and "refused", and the page's "status" and "acted".

import { request } from "./api.js";

const RETRY_MS = 1000;
const SILENCE_MS = 20_000; // the robot sends something every five seconds

const bus = new EventTarget();
let following = null;

export const publish = (name, detail) => bus.dispatchEvent(new CustomEvent(name, { detail }));

export function on(names, listener, signal) {
  for (const name of [names].flat())
    bus.addEventListener(name, (event) => listener(event.detail), { signal });
}

export const stop = () => following?.abort();

export async function follow() {
  stop();
  const { signal } = (following = new AbortController());
  while (!signal.aborted) {
    const problem = await listen(signal).catch((error) => error);
    if (signal.aborted) return;
    if (problem?.status === 401) return publish("refused");
    publish("lost", problem?.status ? problem.message : "Potato is not answering.");
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

async function listen(stopped) {
  const line = new AbortController();
  const hangUp = () => line.abort();
  stopped.addEventListener("abort", hangUp, { signal: line.signal });
  let silence = setTimeout(hangUp, SILENCE_MS);
  try {
    const response = await request("events", { signal: line.signal });
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    publish("connected");
    for (let rest = "", read; !(read = await reader.read()).done;) {
      clearTimeout(silence);
      silence = setTimeout(hangUp, SILENCE_MS);
      const messages = (rest + read.value).split("\n\n");
      rest = messages.pop();
      messages.forEach(relay);
    }
  } finally {
    clearTimeout(silence);
    hangUp();
  }
}

function relay(message) {
  const [, name, data] = message.match(/^event: (\w+)\ndata: (.*)$/) ?? [];
  if (name) publish(name, JSON.parse(data));
}
