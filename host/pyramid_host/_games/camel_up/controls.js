// Camel Up on a phone: tickets and cards by colour, tiles on the track, and the seat's secret cards.

import { LETTERS, finishCard, icon } from "../../_pages/art.js";
import { html } from "../../_pages/dom.js";
import { capital } from "../../_pages/parts.js";
import { RACERS, SPACES } from "./page.js";

/** @import { Controls, Press } from "../../_pages/controls.js" */
/** @import { Choice } from "../../_table/page/state.js" */
/** @import { CamelUp } from "./page.js" */

/** @type {Controls<CamelUp>} */
export const controls = {
  coin: "£",
  rows: {
    ticket: "A ticket pays this for 1st, £1 for 2nd, else −£1",
    reveal: "Turn up your next card. Which is it?",
  },
  folds: {
    "tile +": ["Cheer +1", "cheer", "Cheer on which space?"],
    "tile -": ["Boo −1", "boo", "Boo on which space?"],
    "card winner": ["Winner card", "crown", "Who will win the race?"],
    "card loser": ["Loser card", "last", "Who will come last?"],
    partner: ["Partner", "partner", "Partner with whom?"],
  },
  picker: (choices, press, table) =>
    choices[0].space ? spaceGrid(choices, press, table) : choices[0].colour ? colourRow(choices, press) : null,
  secrets: ownCards,
};

/** Each colour keeps its place when another runs out. @param {Choice[]} choices @param {Press} press */
function colourRow(choices, press) {
  return html("div.colours", {}, RACERS.map((colour) => {
    const choice = choices.find((each) => each.colour === colour);
    if (!choice || choice.refusal) return html(choice ? "button.gone" : "span.gone", choice && press(choice), capital(colour));
    return html("button", { ...press(choice), "data-colour": colour }, `${capital(colour)} `, choice.value ? html("b", {}, choice.value) : icon("card"));
  }));
}

/** The whole track, so that a tile is placed with the camels in sight. @param {Choice[]} choices @param {Press} press @param {CamelUp} table */
function spaceGrid(choices, press, { course }) {
  return html("div.spaces", {}, Array.from({ length: SPACES }, (_, index) => {
    const space = index + 1;
    const choice = choices.find((each) => each.space === space);
    if (choice && !choice.refusal) return html("button", press(choice), space);
    const camels = course.stacks.find((stack) => stack.space === space)?.camels ?? [];
    const tile = course.tiles.find((each) => each.space === space);
    return html(choice ? "button.gone" : "span.gone", choice && { ...press(choice), "aria-label": null }, space, html("span", {},
      camels.map((colour) => html("b", { "data-colour": colour }, LETTERS[colour])),
      tile && (tile.cheers ? "+1" : "−1"),
    ));
  }));
}

/** Those in the hand are hidden too, since they give the others away. @param {CamelUp} table @param {number} seat @param {boolean} hidden */
function ownCards(table, seat, hidden) {
  const card = (/** @type {string | null} */ colour) => finishCard(hidden ? null : colour);
  const laid = ["winner", "loser"].map((pile) => {
    const cards = table.finish_cards.filter((each) => each.owner === table.players[seat] && each.pile === pile);
    return cards.length > 0 && html("span.laid", {}, `${pile} `, cards.map((each) => card(each.colour)));
  });
  const hand = table.holdings[seat].cards_in_hand > 0 && html("span.laid", {}, "in hand ", (table.hand ?? []).map(card));
  return { shown: [hand, ...laid], any: laid.some(Boolean) };
}
