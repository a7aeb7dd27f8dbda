// Buttons that change something: asking first, and telling how it went.

import { byId, fill, h } from "./dom.js";
import { publish } from "./events.js";
import { withCode } from "./words.js";

const NOTICE_MS = 8000;
let fading;

/** `work` may return words for a notice. With `confirm: {question, concerning, consequence}` it asks first. */
export function action(label, work, { confirm, ...attributes } = {}) {
  async function onclick({ currentTarget: button }) {
    if (button.hasAttribute("aria-disabled") || (confirm && !(await agreed(label, confirm)))) return;
    button.setAttribute("aria-disabled", "true"); // `disabled` would drop the keyboard's focus
    try {
      notify(await work());
    } catch (problem) {
      notify(problem.message, { tone: "bad", stays: true });
    }
    button.removeAttribute("aria-disabled");
    publish("acted");
  }
  return h("button", { type: "button", onclick, ...attributes }, label);
}

/** After an erasure, which leaves `files` such as backups alone. */
export function notifyOfCopies(done, files) {
  if (!files.length) return notify(`${done} No backup holds it.`);
  notify([`${done} It stays in these until you delete them:`, ...files].join("\n"), {
    tone: "doubt",
    stays: true,
  });
}

function notify(words, { tone = "good", stays = false } = {}) {
  if (!words) return;
  const dismiss = () => fill(byId("notice"));
  const close = h("button", { class: "quiet", onclick: dismiss }, "Dismiss");
  fill(
    byId("notice"),
    h("div", { class: "card row", "data-tone": tone }, h("p", { class: "words" }, withCode(words)), close),
  );
  clearTimeout(fading);
  if (!stays) fading = setTimeout(dismiss, NOTICE_MS);
}

function agreed(label, { question, concerning, consequence }) {
  const dialog = document.querySelector("dialog");
  fill(byId("question"), question);
  fill(byId("concerning"), concerning);
  fill(byId("consequence"), consequence);
  fill(byId("agree"), label).onclick = () => dialog.close("agreed");
  byId("decline").onclick = () => dialog.close();
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      fill(byId("concerning"));
      resolve(dialog.returnValue === "agreed");
    };
  });
}
