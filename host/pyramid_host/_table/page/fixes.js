// Putting a game right: undo, the host's fixes and real dice, and the choice of dice.

import { html } from "../../_pages/dom.js";
import { capital } from "../../_pages/parts.js";
import { button, form, link, refuse, send } from "./page.js";
import { forHost, open, opener, question, sendAndClose } from "./sheets.js";

/** @import { Sheet } from "./sheets.js" */
/** @import { Field, Fix, State } from "./state.js" */

/** It says what it would take back, and goes if the game moves on. @param {State} state */
export function undoButton({ undo, version }) {
  /** @type {Sheet} */
  const sheet = (now) => now.version === version && now.undo &&
    question("Take this back?", [html("b", {}, now.undo.text), now.undo.asks && html("span.about", {}, "The host has to allow this one.")],
      now.undo.asks ? "Ask the host" : "Undo it", () => sendAndClose({ type: "undo", version }));
  return html("button", { "aria-disabled": !undo && "true", onclick: () => (undo ? open(sheet) : refuse("You have nothing to undo.")) }, "Undo");
}

/** @type {Sheet} */
export const fixesSheet = forHost(({ fixes }) => ({
  title: "Fix, or enter real dice",
  body: fixes.length ? fixes.map(fixButton) : html("p.plain", {}, "There is nothing to fix just now."),
}));

/** @param {Fix} fix */
export function fixButton({ label, fields, id }) {
  return button(label, () => (fields.length ? open(fixSheet(id)) : preview(id, label, [])));
}

/** @param {string} id @returns {Sheet} */
function fixSheet(id) {
  return forHost(({ fixes }) => {
    const fix = fixes.find((each) => each.id === id);
    if (!fix) return null;
    const { label, fields } = fix;
    const submit = (/** @type {FormData} */ entered) => preview(id, label, fields.map((field, at) => Number(entered.get(`value${at}`) ?? field.lowest)));
    const isTicked = fields.every(({ words }) => words?.join() === "lost,won");
    return {
      title: label,
      body: form("fix", submit, isTicked ? winnerTicks(fields) : fields.map(fieldRow)),
      action: html("button.go", { form: "fix" }, "Next"),
    };
  });
}

/** Nothing is chosen at first, so that no value is sent unseen. @param {Field} field @param {number} at */
function fieldRow({ name, lowest, highest, words }, at) {
  const shared = { name: `value${at}`, required: true };
  if (words?.length) {
    const options = words.map((word, index) => html("option", { value: lowest + index }, word));
    return html("label.field", {}, capital(name), html("select", shared, html("option", { value: "" }, "Choose…"), options));
  }
  return html("label.field", {}, `${capital(name)}, from ${lowest} to ${highest}`,
    html("input", { ...shared, type: "number", inputmode: lowest < 0 ? null : "numeric", min: lowest, max: highest }),
  );
}

/** @param {Field[]} fields one for each player */
function winnerTicks(fields) {
  const tickAll = (/** @type {boolean} */ checked) => {
    for (const box of document.querySelectorAll("#fix input")) Object.assign(box, { checked });
  };
  return [
    html("p.about", {}, "Tick the winner, or each of the winning team."),
    ...fields.map(({ name }, at) => html("label.tick.option", {}, html("input", { type: "checkbox", name: `value${at}`, value: 1 }), html("bdi", {}, name))),
    html("div.pairs", {}, button("Everyone", () => tickAll(true)), button("Nobody", () => tickAll(false))),
  ];
}

/** The server says what the fix would do, and the host agrees to that. @param {string} id @param {string} label @param {number[]} values */
async function preview(id, label, values) {
  const message = { type: "fix", id, values, version: link.state?.version };
  const answer = await send({ ...message, preview: true });
  if (!answer) return;
  const words = [html("b", {}, answer.text), answer.question && html("span.about", {}, answer.question)];
  open(forHost(({ version }) => version === message.version && question(label, words, "Do it", () => sendAndClose(message))));
}

/** @type {Sheet} */
const diceSheet = forHost(({ dice_sets: sets, version }) => {
  const choose = (/** @type {unknown} */ set) => sendAndClose({ type: "dice", set, version });
  return sets.length > 0 && {
    title: "Choose the dice",
    body: [
      html("div.pairs", {}, sets.map(({ label, set }) => button(label, () => choose(set)))),
      form("dice", (entered) => choose(entered.get("set")),
        html("label.field", {}, "Or type them, as in 3d6 or 4d6kh3", html("input", { name: "set", required: true, autocomplete: "off", autocapitalize: "none" })),
      ),
    ],
    action: html("button.go", { form: "dice" }, "Use these"),
  };
});

/** @param {State} state @param {string} [tag] */
export function diceButton(state, tag) {
  return state.dice_sets.length > 0 && opener("Choose the dice", diceSheet, tag);
}
