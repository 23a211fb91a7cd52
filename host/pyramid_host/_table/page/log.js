// The host's form for a game that was played without the pyramid.

import { html } from "../../_pages/dom.js";
import { button, form, inputOf, redraw, send } from "./page.js";
import { closeAll, forHost, open } from "./sheets.js";

/** @import { State } from "./state.js" */
/** @typedef {{name: string, score: string, won: boolean}} Row */

/** @param {State} state */
export function logButton({ party, known_names: known }) {
  return button("Log another game's result", () => {
    const rows = party.map(({ name }) => ({ name, score: "", won: false }));
    open(forHost(() => logSheet(rows, known)));
  });
}

/** @param {Row[]} rows @param {string[]} known */
function logSheet(rows, known) {
  const tick = (/** @type {string} */ name, /** @type {string} */ words) => html("label.tick", {}, html("input", { type: "checkbox", name }), words);
  const add = () => {
    rows.push({ name: "", score: "", won: false });
    redraw();
  };
  return {
    title: "Log a game",
    body: form("log", (entered) => log(rows, entered),
      html("label.field", {}, "Game", html("input", { name: "title", required: true, dir: "auto", autocapitalize: "words" })),
      html("p.about", {}, "Give the scores, or tick who won, or both. Clear the name of anyone who did not play."),
      html("div.log", {}, html("div", { "aria-hidden": "true" }, ["Player", "Score", "Won"].map((words) => html("span", {}, words))), rows.map(playerRow)),
      html("datalist", { id: "known" }, known.map((value) => html("option", { value }))),
      button("Another player", add),
      tick("lowest", "The lowest score wins"),
      tick("lost", "Everyone lost together"),
    ),
    action: html("button.go", { form: "log" }, "Log it"),
  };
}

/** @param {Row} row @param {number} at */
function playerRow(row, at) {
  const player = `player ${at + 1}`;
  return html("div", {},
    html("input", { value: row.name, list: "known", dir: "auto", "aria-label": `Name of ${player}`, oninput: (event) => (row.name = inputOf(event).value) }),
    html("input", { type: "number", value: row.score, "aria-label": `Score of ${player}`, oninput: (event) => (row.score = inputOf(event).value) }),
    html("label.tick", {}, html("input", { type: "checkbox", checked: row.won, "aria-label": `Won: ${player}`, oninput: (event) => (row.won = inputOf(event).checked) })),
  );
}

/** @param {Row[]} rows @param {FormData} entered */
async function log(rows, entered) {
  const played = rows.filter(({ name }) => name.trim());
  const title = String(entered.get("title"));
  const answer = await send({
    type: "log",
    title,
    players: played.map(({ name, score }) => ({ name, score: score === "" ? null : Number(score) })),
    winners: played.filter(({ won }) => won).map(({ name }) => name),
    lowest: entered.has("lowest"),
    lost: entered.has("lost"),
  });
  if (!answer) return;
  closeAll();
  open(() => ({
    title: "Logged",
    body: [html("p.plain", {}, html("bdi", {}, title), " is in the library."), ...(answer.remarks ?? []).map((remark) => html("p.notice", {}, remark))],
  }));
}
