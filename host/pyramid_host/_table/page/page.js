// What the table screen and the phone share, beside the drawing.

import { camel } from "./art.js";
import { html } from "./dom.js";

/** @import { Child } from "./dom.js" */
/** @import { Link } from "./link.js" */

/** @param {string} id */
export function part(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** Calls `handlers[name](value)` for a press on an element with data-do="name" and data-with="value". @param {Record<string, (value: string) => unknown>} handlers */
export function onPress(handlers) {
  document.addEventListener("click", ({ target }) => {
    const pressed = target instanceof Element ? target.closest("[data-do]") : null;
    if (pressed instanceof HTMLElement) handlers[pressed.dataset.do ?? ""](pressed.dataset.with ?? "");
  });
}

/** @param {Link} link @param {string} advice for when the server itself cannot be reached */
export function outOfTouch(link, advice) {
  if (link.live || link.status === "opening") return null;
  const lost = link.status === "lost";
  return html("p.lost", {},
    html("b", {}, lost ? "Out of touch with the computer. " : "Out of touch with the pyramid. "),
    lost ? advice : link.state?.notice || "Check its cable and its power.",
  );
}

/** @param {...Child} words */
export function waiting(...words) {
  return html("div.waiting", {},
    html("div.caravan", { "aria-hidden": "true" }, ["red", "green", "blue", "yellow", "purple"].map((colour) => camel(colour))),
    html("p", {}, ...words),
  );
}

/** @param {string | null} url */
export function reviewLink(url) {
  return url !== null && html("a.button", { href: url }, "Review the game");
}
