// How to play: each game's own steps and pictures.

import { backdrop } from "../../_pages/art.js";
import { html } from "../../_pages/dom.js";
import { GAMES } from "../../_pages/lessons.js";
import { button, send } from "./page.js";

/** @import { Child } from "../../_pages/dom.js" */
/** @import { Sheet } from "./sheets.js" */
/** @import { State } from "./state.js" */

/** @param {string} land @param {Child} things */
function picture(land, things) {
  return html("span.picture", { "data-land": land, "aria-hidden": "true" }, html("span.scene", {}, backdrop(land), things));
}

/** The picture that stands for a game. @param {string} game */
export function cover(game) {
  const lesson = GAMES[game]?.();
  return picture(lesson?.land ?? "felt", lesson?.steps[0].picture);
}

/** @param {string} game */
export function hasLesson(game) {
  return Boolean(GAMES[game]);
}

/** @param {State} state @param {string} game */
export function lessonOf(state, game) {
  const { land, steps } = GAMES[game]?.() ?? { land: "felt", steps: [] };
  return {
    title: `How to play ${state.catalog.find((each) => each.game === game)?.title ?? ""}`,
    body: html("ol.lesson", { "--across": Math.ceil(steps.length / 2) }, steps.map((step) =>
      html("li", {}, picture(land, step.picture), html("h3", {}, step.heading), html("p", {}, step.text)),
    )),
  };
}

/** The host's phone can also put it on the table screen. @param {string} game @returns {Sheet} */
export function lessonSheet(game) {
  return (state) => {
    const shown = state.lesson === game;
    const action = state.host && state.me &&
      button(shown ? "Take it off the TV" : "Show it on the TV", () => send({ type: "lesson", game: shown ? null : game }));
    return { ...lessonOf(state, game), action, broad: true };
  };
}
