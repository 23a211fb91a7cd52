// Steps through a reviewed game, which the table screen's own code draws.

import { draw } from "../_pages/board.js";
import { html } from "../_pages/dom.js";

/** @import { Odds, Seat, Table } from "../_pages/parts.js" */
/** @typedef {{table: Table, odds: Odds | null, deed: string, note: string}} Moment */

/** @param {string} id */
function part(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} selector */
function all(selector) {
  return /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(selector));
}

/** @type {{title: string, boardStyle: string, seats: Seat[], moments: Moment[]}} */
const { title, boardStyle, seats, moments } = JSON.parse(part("data").textContent ?? "");
const last = moments.length - 1;
const slider = /** @type {HTMLInputElement} */ (part("moment"));
const board = html("div");
let shown = 0;

/** @param {number} wanted */
function go(wanted) {
  const at = Math.min(Math.max(wanted, 0), last);
  const { table, odds, deed, note } = moments[at];
  draw(board, table, { title, seats, odds, moves: at, still: Math.abs(at - shown) !== 1 });
  shown = at;
  part("board").style.minHeight = `${part("board").offsetHeight}px`; // or Next would slip from under the thumb
  slider.value = String(at);
  slider.setAttribute("aria-valuetext", `${at} of ${last}`);
  part("deed").textContent = deed;
  part("note").textContent = note;
  part("back").setAttribute("aria-disabled", String(at === 0));
  part("next").setAttribute("aria-disabled", String(at === last));
  for (const plot of all(".plot")) plot.style.setProperty("--now", `${(100 * at) / last}%`);
}

/** @param {number} wanted */
function visit(wanted) {
  go(wanted);
  part("stepper").scrollIntoView();
  part("next").focus({ preventScroll: true });
}

// The board's stylesheet is written for a page of its own, so a shadow root keeps the two apart.
part("board").attachShadow({ mode: "open" }).append(html("style", {}, boardStyle.replaceAll(":root", ":host")), board);
part("no-script").remove();
part("controls").hidden = false;
part("back").addEventListener("click", () => go(shown - 1));
part("next").addEventListener("click", () => go(shown + 1));
slider.addEventListener("input", () => go(slider.valueAsNumber));
for (const button of all("[data-moment]")) {
  button.hidden = false;
  button.addEventListener("click", () => visit(Number(button.dataset.moment)));
}
for (const plot of all(".plot")) {
  plot.addEventListener("click", ({ clientX }) => {
    const { left, width } = plot.getBoundingClientRect();
    visit(Math.round(((clientX - left) / width) * last));
  });
}
document.addEventListener("keydown", ({ key, target, altKey, metaKey }) => {
  if (target === slider || altKey || metaKey) return;
  if (key === "ArrowLeft") go(shown - 1);
  if (key === "ArrowRight") go(shown + 1);
});
addEventListener("resize", () => part("board").style.removeProperty("min-height"));
go(1);
