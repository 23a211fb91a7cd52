// What the table screen and the phone share: the link, sending, and saying what went wrong.

import { camel } from "../../_pages/art.js";
import { html } from "../../_pages/dom.js";
import { Link } from "./link.js";

/** @import { Child } from "../../_pages/dom.js" */
/** @import { Answer, State } from "./state.js" */

const SETTLING_MS = 400; // the second tap of a double tap would land on whatever the first one brought up
const REFUSAL_MS = 6000;

export const QUERY = document.body.dataset.as === "phone" ? "?as=phone" : "";
export const link = new Link(QUERY, redraw);

let drawPage = () => {};
let refusal = "";
let refusalTimer = 0;
let settlingTimer = 0;
let sending = false;

/** @param {() => void} draw called now, and whenever anything has changed */
export function start(draw) {
  drawPage = draw;
  draw();
}

export function redraw() {
  drawPage();
}

/** @param {string} id */
export function part(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** No button can be pressed for a moment. */
export function settle() {
  document.body.toggleAttribute("data-settling", true);
  clearTimeout(settlingTimer);
  settlingTimer = setTimeout(() => document.body.toggleAttribute("data-settling", false), SETTLING_MS);
}

/** Shows why something was not done, for a while. @param {string} reason */
export function refuse(reason) {
  refusal = reason;
  clearTimeout(refusalTimer);
  if (reason) refusalTimer = setTimeout(() => refuse(""), REFUSAL_MS);
  redraw();
}

/** One at a time. @param {object} message @returns {Promise<Answer | null>} null unless it was done */
export async function send(message) {
  if (sending) return null;
  sending = true;
  document.body.toggleAttribute("data-sending", true);
  settle();
  refuse("");
  const answer = await link.ask(message);
  sending = false;
  document.body.toggleAttribute("data-sending", false);
  refuse(answer.reason ?? "");
  return answer.reason ? null : answer;
}

/** @param {Child} words @param {() => unknown} onclick @param {string} [tag] with its classes */
export function button(words, onclick, tag = "button") {
  return html(tag, { type: "button", onclick }, words);
}

/** @param {string} key @param {(entered: FormData) => unknown} submit @param {...Child} children */
export function form(key, submit, ...children) {
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    submit(new FormData(/** @type {HTMLFormElement} */ (event.target)));
  };
  return html("form", { id: key, "data-key": key, onsubmit }, ...children);
}

/** @param {Event} event */
export function inputOf(event) {
  return /** @type {HTMLInputElement} */ (event.target);
}

/** @param {Child} label @param {string} name what it holds at first */
export function nameField(label, name = "") {
  const plain = { autocomplete: "off", autocapitalize: "words", autocorrect: "off", spellcheck: "false" };
  return html("label.field", {}, label, html("input", { name: "name", value: name, required: true, dir: "auto", ...plain }));
}

/** @param {string} advice for when the server cannot be reached @param {string} wayIn for when it refuses */
export function troubles(advice, wayIn) {
  const inTouch = link.live || link.status === "opening";
  document.body.toggleAttribute("data-out-of-touch", !inTouch);
  const [what, remedy] = link.status === "barred" ? ["The code has changed. ", wayIn]
    : link.status === "lost" ? ["Out of touch with the computer. ", advice]
    : ["Out of touch with the pyramid. ", link.state?.notice || "Check its cable and its power."];
  return [!inTouch && html("p.lost", {}, html("b", {}, what), remedy), refusal !== "" && html("p.refusal", {}, refusal)];
}

/** @param {State} state */
export function notice(state) {
  return link.live && state.notice !== "" && html("p.notice", {}, state.notice);
}

export function caravan() {
  return html("div.caravan", { "aria-hidden": "true" }, ["red", "green", "blue", "yellow", "purple"].map((colour) => camel(colour)));
}

/** @param {...Child} words */
export function waiting(...words) {
  return html("div.waiting", {}, caravan(), html("p", {}, ...words));
}

/** Makes a test of whether a value has been true, and the same, for this long. It redraws then. @param {number} lengthMs */
export function lasting(lengthMs) {
  /** @type {unknown} */
  let last;
  let lasted = false;
  let timer = 0;
  return (/** @type {unknown} */ value) => {
    if (value !== last) {
      [last, lasted] = [value, false];
      clearTimeout(timer);
      if (value) {
        timer = setTimeout(() => {
          lasted = true;
          redraw();
        }, lengthMs);
      }
    }
    return lasted;
  };
}
