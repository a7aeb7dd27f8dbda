// Signing in and out, and saying whether the robot can be reached.

import { byId, update } from "./dom.js";
import { follow, on, stop } from "./events.js";
import { keepToken, token, tokenIn } from "./token.js";

const HEADER_SAFE = /^[!-~]+$/;
const REFUSED = "That token is not this Potato’s. Each identity has its own.";

export function startSession() {
  byId("sign-in").addEventListener("submit", (event) => {
    event.preventDefault();
    const pasted = byId("token").value.trim();
    byId("token").value = "";
    signIn(tokenIn(pasted) ?? pasted);
  });
  byId("sign-out").addEventListener("click", () => {
    keepToken(null);
    location.reload(); // so that nothing of the robot's stays in the document
  });
  on("connected", () => show({ signedIn: true }));
  on("refused", () => show({ signedIn: false, problem: REFUSED }));
  on("lost", (why) => tellConnection(`${why} Trying again…`));
  // A browser gives a site six connections, so a tab in the background lets go of its stream.
  document.addEventListener("visibilitychange", () => (document.hidden ? stop() : token() && follow()));
  addEventListener("hashchange", signInFromAddress);
  if (signInFromAddress()) return;
  if (token()) follow();
  else show({ signedIn: false });
}

function signInFromAddress() {
  const given = tokenIn(location.hash);
  if (given === null) return false;
  history.replaceState(null, "", location.pathname);
  signIn(given);
  return true;
}

function signIn(given) {
  if (!HEADER_SAFE.test(given)) return show({ signedIn: false, problem: REFUSED });
  keepToken(given);
  follow();
}

function show({ signedIn, problem = "" }) {
  byId("app").hidden = !signedIn;
  byId("sign-in").hidden = signedIn;
  byId("sign-in-problem").textContent = problem;
  tellConnection(null);
  if (!signedIn) byId("token").focus();
}

function tellConnection(trouble) {
  update(byId("connection"), trouble);
  document.body.classList.toggle("offline", trouble !== null);
}
