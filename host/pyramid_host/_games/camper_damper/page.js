// Camper Damper: what the dice ask for, and everyone's collection.

import { die, icon } from "../../_pages/art.js";
import { html } from "../../_pages/dom.js";
import { capital, chip, counted, named, playersPanel, thrown } from "../../_pages/parts.js";

/** @import { Drawing, Options, Table } from "../../_pages/parts.js" */
/**
 * @typedef {object} Supply
 * @property {string} kind
 * @property {number} die
 * @property {number} need
 * @property {Record<string, number>} cards
 * @property {string | null} store_card_owner
 * @property {number} dampers_left
 */
/** @typedef {Table & {rolled: boolean, supplies: Supply[], missing: Record<string, number>}} CamperDamper */

/** The colours of the dice. @type {Record<string, string>} */
export const KIND_COLOURS = { food: "blue", shelter: "green", fun: "purple" };

/** @param {CamperDamper} table @param {Options} options @returns {Drawing} */
export function drawGame(table, options) {
  const refereed = table.players.length > 0;
  const needed = table.supplies.reduce((sum, supply) => sum + supply.need, 0);
  const dice = table.supplies.map((supply) =>
    thrown(refereed ? supply.die : options.moves, die(supply.need || "?", KIND_COLOURS[supply.kind], `${supply.need || "no"} ${supply.kind}`),
      html("span", {}, icon(supply.kind), capital(supply.kind)),
      supply.die !== supply.need && html("small", {}, `${supply.die} counts as ${supply.need}`),
      refereed && stock(supply),
    ),
  );
  const score = (/** @type {string} */ name) => [table.scores[name], table.rolled && html("small", {}, `/${needed}`)];
  return {
    land: "forest",
    headline: !table.rolled ? "Roll the dice" : !refereed && "Everyone needs",
    scene: html("div.throw", {}, html("div.dice", {}, dice)),
    panels: refereed ? [playersPanel(table, options, "Collections", (name) => collection(table, name), score)] : [],
  };
}

/** @param {Supply} supply */
function stock({ store_card_owner: owner, dampers_left: dampers }) {
  return [
    html("small", {}, icon("store", "Store card"), owner === null ? "for sale" : named(owner)),
    html("small", {}, icon("damper"), counted(dampers, "Damper")),
  ];
}

/** @param {CamperDamper} table @param {string} name */
function collection(table, name) {
  const kinds = table.supplies.map(({ kind, need, cards, store_card_owner: owner }) => {
    const held = [...(owner === name ? ["store"] : []), ...Array(cards[name]).fill(kind)];
    const slots = Array.from({ length: Math.max(need, held.length) }, (_, at) =>
      html("span.slot", { "data-empty": at >= held.length }, icon(held[at] ?? kind)),
    );
    const meaning = `${held.length} of ${need} ${kind}${owner === name ? ", with the Store card" : ""}`;
    return html("span.slots", { "data-colour": KIND_COLOURS[kind], role: "img", "aria-label": meaning }, slots);
  });
  return [...kinds, table.rolled && table.missing[name] === 1 && !table.over && chip("1 to go!")];
}
