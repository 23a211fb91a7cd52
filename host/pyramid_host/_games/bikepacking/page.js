// Bikepacking: the dice, the days of the ride and the riders.

import { die, icon } from "../../_pages/art.js";
import { html } from "../../_pages/dom.js";
import { capital, change, chip, counted, named, playersPanel, thrown, who } from "../../_pages/parts.js";

/** @import { Drawing, Options, Table } from "../../_pages/parts.js" */
/**
 * @typedef {object} RiderLine
 * @property {string} status
 * @property {string | null} co_rider
 * @property {number} spoon_pieces
 * @property {number} cringe
 * @property {number} banked
 */
/**
 * @typedef {object} Ride
 * @property {string} phase
 * @property {number} day
 * @property {string} camp
 * @property {string[]} camps
 * @property {[number, number] | null} dice
 * @property {string | null} roller
 * @property {string | null} first_in
 * @property {RiderLine[]} sheet
 */
/** @typedef {Table & Ride} Bikepacking */

/** @type {Record<string, string>} */
const CALLS = { ride: " to roll", goblin: " draws first", tally: " to bank" };
/** @type {Record<string, string>} */
const STATUS_ICONS = { riding: "bike", stopped: "damper", "in camp": "shelter", waiting: "partner" };

/** @param {Bikepacking} table @param {Options} options @returns {Drawing} */
export function drawGame(table, options) {
  const { dice, roller } = table;
  const total = dice && dice[0] + dice[1];
  const pair = (/** @type {unknown} */ key) => (dice ?? ["?", "?"]).map((face) => thrown(key, die(face, "white", `die ${face}`)));
  if (!table.players.length) {
    const scene = html("div.throw", {}, html("div.dice", {}, pair(options.moves)), total && html("p.total", {}, total));
    return { land: "hills", headline: total ? `Rolled ${total}` : "Press the capstone", scene, panels: [] };
  }
  const riding = table.phase === "ride" && roller !== null;
  return {
    land: "hills",
    stage: table.over ? `The ride ended at ${table.camp}` : table.phase === "goblin" ? "Wood Goblin Rescue!" : `Day ${table.day}, to ${table.camp}`,
    headline: rideHeadline(table, options),
    corner: riding && html("div.latest", {}, pair(`${roller} ${dice}`), html("p", {}, html("b", {}, total), named(roller))),
    scene: route(table),
    panels: [playersPanel(table, options, "Riders", (name, seat) => riderLine(table, name, table.sheet[seat]))],
  };
}

/** The days of this ride, with a bike on today's road. @param {Bikepacking} table */
function route({ camp: today, camps, phase }) {
  const day = camps.indexOf(today);
  const roads = camps.map((camp, index) =>
    html("li", { "data-done": index < day || (index === day && phase !== "ride" && phase !== "goblin") },
      html("span.road", {}, index === day && icon("bike")),
      html("span.camp", {}, icon(index === camps.length - 1 ? "crown" : "shelter"), capital(camp.replace("the ", ""))),
    ),
  );
  return html("ol.route", { "aria-hidden": "true" }, roads);
}

/** @param {Bikepacking} table @param {Options} options */
function rideHeadline(table, options) {
  if (table.turn === null) return null;
  return [who(table, table.turn, options), html("span", {}, CALLS[table.phase])];
}

/** @param {Bikepacking} table @param {string} name @param {RiderLine} line */
function riderLine(table, name, line) {
  const words = line.status === "waiting" ? "Joins at the next camp" : capital(line.status);
  return [
    !table.over && html("span.chip.status", { "data-status": line.status }, icon(STATUS_ICONS[line.status]), words),
    name === table.first_in && !table.over && chip(icon("crown"), "first in"),
    line.co_rider !== null && chip(icon("partner", "paired with"), named(line.co_rider)),
    line.spoon_pieces > 0 && chip(icon("spoon"), counted(line.spoon_pieces, "spoon piece")),
    line.cringe > 0 && chip(`Cringe ${line.cringe}`),
    line.banked !== 0 && chip("last camp ", change(line.banked)),
  ];
}
