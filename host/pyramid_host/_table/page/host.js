// What a host has at hand, on its phone and on this computer's screen alike.

import { html } from "../../_pages/dom.js";
import { named, told } from "../../_pages/parts.js";
import { diceButton, fixButton, fixesSheet } from "./fixes.js";
import { logButton } from "./log.js";
import { MovePad, controlsOf } from "./moves.js";
import { button, lasting, link, send } from "./page.js";
import { lined, peopleSheet } from "./people.js";
import { unfinishedSheet } from "./setup.js";
import { forHost, open, opener, sendAndClose } from "./sheets.js";

/** @import { State } from "./state.js" */

const READING_MS = 700; // the second click of two would answer the next question

const questionWasSeen = lasting(READING_MS);

/** The oldest question for the host. Call it with each state. @param {State | null} state */
export function askingBar(state) {
  const disabled = !questionWasSeen(state?.asking?.code);
  if (link.status !== "open" || !state?.asking) return null;
  const { text, code } = state.asking;
  const answer = (/** @type {string} */ words, /** @type {boolean} */ allow) =>
    html("button", { disabled, onclick: () => send({ type: "answer", allow, code }) }, words);
  return html("div.asking", {},
    html("p", {}, text, " Number ", html("b", {}, code), state.host ? "." : ". The host answers."),
    state.host && [answer("Allow", true), answer("No", false)],
  );
}

/** @param {State["others"][0]} other @param {string} [tag] */
function moveFor({ seat, name }, tag) {
  const words = seat === null ? "Play from here" : html("span.label", {}, "Move for ", named(name));
  return button(words, () => {
    const pad = new MovePad();
    open(forHost((state) => {
      const other = state.others.find((each) => each.seat === seat);
      return other && {
        title: seat === null ? "Play from here" : ["Move for ", named(other.name)],
        body: [html("p.last", { role: "status" }, state.story.slice(-1).map(told)), pad.draw(state, other.choices)],
      };
    }));
  }, tag);
}

/** What the game is waiting for the host to do. @param {State} state */
export function hostCalls(state) {
  const { table, others } = state;
  if (!state.host || !table || state.stage !== "playing") return [];
  const awaited = others.filter(({ name, seat }) => seat !== null && (name === table.turn || (table.turn === null && others.length === 1)));
  const roll = others.find(({ seat }) => seat === null)?.choices.find(({ group }) => group === "roll");
  return [
    state.menu && button("Close the pyramid's menu", () => send({ type: "close-menu" }), "button.go"),
    controlsOf(table).lacksDice?.(table) && diceButton(state, "button.go"),
    roll && button(roll.label, () => send({ type: "move", id: roll.id, version: state.version }), "button.go"),
    ...awaited.map((other) => moveFor(other, state.seats[other.seat ?? -1]?.taken ? "button" : "button.go")),
  ].filter(Boolean);
}

/** @param {State} state */
export function usualFixes({ fixes, table }) {
  return fixes.filter((fix) => controlsOf(table).isUsual?.(fix)).map(fixButton);
}

/** @param {State} state */
export function nextGame({ version }) {
  return [
    button("Rematch", () => sendAndClose({ type: "again", version }), "button.go"),
    button("Another game", () => sendAndClose({ type: "lobby", open: true })),
  ];
}

/** @param {State} state */
export function betweenGames(state) {
  const { table, moves, unfinished } = state;
  return [
    table && moves + table.players.length > 0 && button(table.over ? "Back to the result" : "Back to the game", () => sendAndClose({ type: "lobby", open: false })),
    unfinished.length > 0 && opener("Continue a game", unfinishedSheet),
    opener("Players", peopleSheet),
    logButton(state),
  ];
}

/** @param {State} state */
export function hostMenu(state) {
  const playing = state.stage === "playing";
  return [
    ...state.others.map((other) => moveFor(other)),
    ...usualFixes(state),
    playing && diceButton(state),
    state.fixes.length > 0 && opener(lined("Fix", "Put a score, a turn or a piece right, or enter real dice."), fixesSheet, "button.lined"),
    opener(lined("Players and seats", "Rename, hand over a seat, remove, or pass on being host."), peopleSheet, "button.lined"),
    playing
      ? button(lined("Another game", "This one is kept, and can be continued."), () => sendAndClose({ type: "lobby", open: true }), "button.lined")
      : logButton(state),
  ];
}
