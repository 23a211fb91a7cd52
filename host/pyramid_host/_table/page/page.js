// What the table screen and the phone share, beside the drawing.

import { camel } from "../../_pages/art.js";
import { html } from "../../_pages/dom.js";

/** @import { Child } from "../../_pages/dom.js" */
/** @import { Link } from "./link.js" */

/** @param {string} id */
export function part(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** Calls `handlers[name](value)` for a press on an element with data-do="name" and data-with="value". @param {Record<string, (value: string) => unknown>} handlers */
export function onPress(handlers) {
  document.addEventListener("click", (event) => {
    const pressed = event.target instanceof Element ? event.target.closest("[data-do]") : null;
    if (pressed instanceof HTMLAnchorElement) event.preventDefault();
    if (pressed instanceof HTMLElement) handlers[pressed.dataset.do ?? ""](pressed.dataset.with ?? "");
  });
}

/** @param {Link} link @param {string} advice for when the server cannot be reached @param {string} wayIn for when it refuses */
export function outOfTouch(link, advice, wayIn) {
  const inTouch = link.live || link.status === "opening";
  document.body.toggleAttribute("data-out-of-touch", !inTouch);
  if (inTouch) return null;
  if (link.status === "barred") return html("p.lost", {}, html("b", {}, "The code has changed. "), wayIn);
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

/** A review can take ten seconds, so the page shows how far it is, and then goes there. */
export class ReviewLink {
  #wanted = false;
  #link;
  #query;

  /** @param {Link} link @param {string} query which tells the review what to link back to */
  constructor(link, query) {
    this.#link = link;
    this.#query = query;
  }

  async open() {
    this.#wanted = true;
    if (await this.#link.ask({ type: "review" })) this.#wanted = false;
  }

  /** Call it with each new state. */
  draw() {
    const { review, review_percent: percent } = this.#link.state ?? {};
    if (!review || this.#link.status !== "open") this.#wanted = false;
    if (!review) return null;
    if (this.#wanted && percent === 100) {
      this.#wanted = false;
      location.assign(review + this.#query);
    }
    return html("a.button", { href: review + this.#query, "data-do": "review" },
      this.#wanted ? `Reviewing the game… ${percent ?? 0}%` : "Review the game",
    );
  }
}
