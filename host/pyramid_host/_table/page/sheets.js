// Sheets lie over the page, one on another. Each is drawn afresh from every state, and goes once it has no point.

import { html, show } from "../../_pages/dom.js";
import { button, link, part, redraw, refuse, send, settle } from "./page.js";

/** @import { Child } from "../../_pages/dom.js" */
/** @import { State } from "./state.js" */
/** @typedef {(state: State) => {title: Child, body: Child, action?: Child, broad?: boolean} | null | undefined | false} Sheet */

const dialog = /** @type {HTMLDialogElement} */ (part("sheet"));
/** @type {{sheet: Sheet, key: number}[]} */
const stack = [];
let opened = 0;

/** @param {Sheet} sheet */
export function open(sheet) {
  stack.push({ sheet, key: (opened += 1) });
  turned();
}

export function back() {
  stack.pop();
  turned();
}

export function closeAll() {
  stack.length = 0;
  turned();
}

function turned() {
  settle();
  refuse("");
  if (dialog.open) /** @type {HTMLElement} */ (dialog.querySelector("[autofocus]") ?? part("sheet-title")).focus();
}

/** @param {Child} words @param {Sheet} sheet @param {string} [tag] */
export function opener(words, sheet, tag) {
  return button(words, () => open(sheet), tag);
}

/** The top sheet goes once this is done, unless the state has already taken it away. @param {object} message */
export async function sendAndBack(message) {
  const top = stack[stack.length - 1];
  if ((await send(message)) && stack[stack.length - 1] === top) back();
}

/** @param {object} message */
export async function sendAndClose(message) {
  if (await send(message)) closeAll();
}

/** A sheet that asks before it acts. @param {string} title @param {Child} words @param {string} yes @param {() => unknown} act */
export function question(title, words, yes, act) {
  return { title, body: html("p.plain", {}, words), action: button(yes, act, "button.go") };
}

/** A sheet for a host, which goes if someone else takes that over. @param {Sheet} sheet @returns {Sheet} */
export function forHost(sheet) {
  return (state) => state.host && sheet(state);
}

/** @param {Child} alerts which the sheet would hide @returns {boolean} whether one is open */
export function drawSheet(alerts) {
  const { state } = link;
  while (state && stack.length) {
    const { sheet, key } = stack[stack.length - 1];
    const drawn = sheet(state);
    if (drawn) {
      dialog.toggleAttribute("data-broad", Boolean(drawn.broad));
      show(dialog,
        html("h2", { id: "sheet-title", tabindex: -1 }, drawn.title),
        html("div.scroller", { "data-key": key, tabindex: 0, role: "group", "aria-labelledby": "sheet-title" }, html("div.sheet", {}, drawn.body)),
        html("div.alerts", { role: "alert" }, alerts),
        html("div.actions", {}, button(stack.length > 1 ? "Back" : "Close", back), drawn.action),
      );
      if (!dialog.open) dialog.showModal();
      return true;
    }
    stack.pop();
    settle();
  }
  dialog.close();
  show(dialog);
  return false;
}

// By Escape, or a phone's own Back.
dialog.addEventListener("close", () => {
  if (dialog.open) return;
  stack.length = 0;
  redraw();
});
