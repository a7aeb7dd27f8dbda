// Which section is open. Each is `{name, title, key, open(signal)}`, and lives until its signal is aborted.

import { byId, fill, h } from "./dom.js";

export function route(views) {
  const main = document.querySelector("main");
  const links = views.map((view) =>
    h("a", { href: `#${view.name}`, "aria-keyshortcuts": view.key }, view.title),
  );
  let current;

  function open() {
    const view = views.find(({ name }) => `#${name}` === location.hash) ?? views[0];
    current?.abort();
    current = new AbortController();
    links.forEach((link, n) =>
      views[n] === view ? link.setAttribute("aria-current", "page") : link.removeAttribute("aria-current"),
    );
    byId("app").dataset.view = view.name;
    fill(main, view.open(current.signal));
  }

  fill(document.querySelector("nav"), links);
  addEventListener("hashchange", () => {
    open();
    main.focus({ preventScroll: true });
  });
  addEventListener("keydown", (event) => {
    const view = views.find(({ key }) => key === event.key?.toUpperCase());
    const taken = event.ctrlKey || event.metaKey || event.altKey || event.target.closest("input, dialog");
    if (view && !taken) location.hash = view.name;
  });
  open();
}
