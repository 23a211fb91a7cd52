// What the games' drawings share: the shapes of their data, players' names and rows, and panels.

import { icon } from "./art.js";
import { html, spoken } from "./dom.js";

/** @import { Child } from "./dom.js" */

/**
 * What every game's snapshot has.
 * @typedef {object} Table
 * @property {string} game
 * @property {string} level
 * @property {string | null} viewer
 * @property {string[]} players
 * @property {string | null} turn
 * @property {Record<string, number>} scores
 * @property {boolean} over
 * @property {string[]} winners
 */

/** @typedef {{name: string, colour?: string, bot?: boolean, taken?: boolean, here?: boolean}} Seat */
/** @typedef {{number: number, player: string | null, text: string}} Action */
/** @typedef {Record<"first" | "second" | "last", Record<string, number>>} Odds */

/**
 * @typedef {object} Options
 * @property {string} [title] the game's name, as people write it
 * @property {Seat[]} [seats]
 * @property {Action[]} [story] oldest first; without it there is no such panel
 * @property {Odds | null} [odds]
 * @property {number} [moves] how many moves stand; dice tumble when it changes
 * @property {Node | null} [aside] goes under the story
 * @property {HTMLElement[]} [panels] in place of the game's own
 * @property {boolean} [still] draws with no animation
 */

/**
 * What a game's module makes of its snapshot.
 * @typedef {object} Drawing
 * @property {string} land the backdrop
 * @property {Child} [headline] in place of whose turn it is; the winners come before either
 * @property {Child} [stage] the place in the game, such as "Leg 2"
 * @property {Child} [corner] beside the headline
 * @property {Child} scene
 * @property {HTMLElement[]} panels
 */

// As on the panel, for a game that is drawn with no device.
const SEAT_COLOURS = [
  "#ff8a3c", "#30dcdc", "#ff6aa0", "#a8f030", "#ffffff", "#ff5548", "#5a8cff", "#ffd23c", "#3cd860", "#b868ff",
];
const LONG_NAME = 13;
const WIDE_LETTERS = /[\u2e80-\ud7a3\uff00-\uff60]/g; // Chinese, Japanese and Korean

/** @param {number} amount */
export function signed(amount) {
  return amount > 0 ? `+${amount}` : number(amount);
}

/** With a true minus sign, which can be seen from afar. @param {number} amount */
export function number(amount) {
  return String(amount).replace("-", "−");
}

/** @param {number} count @param {string} thing */
export function counted(count, thing) {
  return `${count} ${thing}${count === 1 ? "" : "s"}`;
}

/** Whether there are few enough players for larger rows. @param {unknown[]} players */
export function isFew(players) {
  return players.length > 0 && players.length <= 5;
}

/** @param {string} words */
export function capital(words) {
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** Kept apart from the words around it, whichever way it is written, and cut short if it must be. @param {string} name */
export function named(name) {
  return html("bdi.name", { "data-long": name.replace(WIDE_LETTERS, "..").length > LONG_NAME }, name);
}

/** The seat's number, which is its key on the panel, in its colour. @param {number} seat @param {Options} options */
export function badge(seat, options) {
  const colour = options.seats?.[seat]?.colour ?? SEAT_COLOURS[seat % SEAT_COLOURS.length];
  const [red, green, blue] = [1, 3, 5].map((at) => (parseInt(colour.slice(at, at + 2), 16) / 255) ** 2.2);
  const light = 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.18;
  return html("span.badge", { "--paint": colour, "--on-paint": light ? "#000" : "#fff", "aria-hidden": "true" }, seat + 1);
}

/** @param {Table} table @param {string} name @param {Options} options */
export function who(table, name, options) {
  return html("span.who", {}, badge(table.players.indexOf(name), options), named(name));
}

/** A long name is cut short, so that the deed is not. @param {Action} action */
export function told({ player, text }) {
  return html("span.told", {}, player && text.startsWith(player) ? [named(player), text.slice(player.length)] : text);
}

/** @param {...Child} children */
export function chip(...children) {
  return html("span.chip", {}, ...children);
}

/** A gain or a loss. @param {number} amount */
export function change(amount) {
  return html("b.change", { "data-sign": Math.sign(amount) }, signed(amount));
}

/** @param {string} kind its class @param {Child} heading @param {...Child} children */
export function panel(kind, heading, ...children) {
  return html(`section.${kind}.panel`, {}, html("h2", {}, heading), ...children);
}

/** A bar whose length is also given in words by the caller. @param {number} share from 0 to 1 */
export function bar(share) {
  return html("span.bar", { "--share": share.toFixed(3), "aria-hidden": "true" });
}

/** @param {boolean} here */
export function phoneMark(here) {
  return here ? icon("phone", "on a phone") : html("span.dropped", {}, icon("dropped", "phone dropped"));
}

/** The players of a finished game, the best first. @param {Table} table */
export function ranked({ players, scores, winners }) {
  const won = (/** @type {string} */ name) => Number(winners.includes(name));
  // Some games are won by the lowest score.
  const behind = (/** @type {string} */ name) => Math.abs(scores[name] - scores[winners[0] ?? name]);
  return [...players].sort((a, b) => won(b) - won(a) || behind(a) - behind(b));
}

/**
 * A row for each player: in seat order, or the best first once the game is over.
 * @param {Table} table @param {Options} options
 * @param {string} heading
 * @param {(name: string, seat: number) => Child} details
 * @param {(name: string) => Child} [score]
 */
export function playersPanel(table, options, heading, details, score = (name) => number(table.scores[name])) {
  const rows = (table.over ? ranked(table) : table.players).map((name) => {
    const won = table.winners.includes(name);
    const seat = table.players.indexOf(name);
    const { bot = false, taken = false, here = true } = options.seats?.[seat] ?? {};
    return html("li.player", { "data-seat": seat, "data-turn": name === table.turn, "data-won": won },
      html("span.who", {},
        badge(seat, options),
        named(name),
        name === table.turn && spoken(" to play "),
        won && icon("crown", "winner"),
        bot ? icon("bot", "a bot") : taken && !table.over && phoneMark(here),
      ),
      html("span.score", {}, score(name)),
      html("span.details", {}, details(name, seat)),
    );
  });
  return panel("players", heading, html("ol", { "--rows": rows.length, "data-few": isFew(rows) }, rows));
}

/** A die or the like, large, over its caption. It tumbles in when `key` changes. @param {unknown} key @param {Child} picture @param {...Child} caption */
export function thrown(key, picture, ...caption) {
  return html("div.thrown", { "data-key": String(key ?? "") }, picture, caption.length > 0 && html("p", {}, ...caption));
}
