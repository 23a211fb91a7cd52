// Any dice: the dice and their total, the bag, the chart of totals and the score sheet.

import { die } from "../../_pages/art.js";
import { html, spoken } from "../../_pages/dom.js";
import { bar, counted, number, panel, playersPanel, signed, thrown } from "../../_pages/parts.js";

/** @import { Drawing, Options, Table } from "../../_pages/parts.js" */
/** @typedef {{text: string, value: number | null, word: string | null}} DieFace */
/** @typedef {{name: string, sides: number, colour: string | null, face: DieFace | null, held: boolean, counted: boolean}} ShownDie */
/** @typedef {{lowest: number, highest: number, rolled: number, chance: number}} Bar */
/**
 * @typedef {object} Throw
 * @property {string | null} title
 * @property {boolean} lowest_wins
 * @property {boolean} named_winners
 * @property {boolean} scored
 * @property {string | null} set_name
 * @property {number} modifier
 * @property {ShownDie[]} dice
 * @property {number | null} total
 * @property {{face: string, dice: number}[]} counts
 * @property {number} rolls
 * @property {number | null} most_rolls
 * @property {{of: string, size: number, left: number} | null} bag
 * @property {Bar[]} chart
 */
/** @typedef {Table & Throw} AnyDice */

// How many figures fit across the chart on a wide screen.
const CHART_LETTERS = 96;
const CHART_LETTERS_BESIDE = 56;

/** @param {AnyDice} table @param {Options} options @returns {Drawing} */
export function drawGame(table, options) {
  const { bag, total, modifier } = table;
  const scored = table.players.length > 0;
  const dice = table.dice.map((shown) => drawDie(shown, table));
  const sum = total !== null && ((dice.length > 1 && bag?.of !== "dice") || modifier !== 0) &&
    html("p.total", {}, modifier !== 0 && html("small", {}, signed(modifier)), "= ", number(total));
  const rolled = table.dice.some((shown) => shown.face);
  const notes = [
    (scored || table.most_rolls !== null) && table.rolls > 0 && !table.over && html("p", {}, `Roll ${table.rolls} of ${table.most_rolls ?? "this turn"}`),
    bag && html("p", {}, `${bag.left} of ${bag.size} ${bag.of} in the bag`, bar(bag.left / bag.size)),
  ];
  const heading = !table.scored ? "Players" : table.lowest_wins && !table.named_winners ? "Scores: the lowest wins" : "Scores";
  const sheet = scored && playersPanel(table, options, heading, () => null, (name) => table.scored && number(table.scores[name]));
  const counts = table.counts.map((each) => html("li", {}, html("span", {}, each.face), " ", html("b", {}, `× ${each.dice}`)));
  const tally = counts.length > 0 && panel("counts", bag?.of === "dice" ? "Out of the bag" : "Showing", html("ol", {}, counts));
  const lost = table.over && !table.winners.length;
  return {
    land: "felt",
    stage: table.set_name ?? "No dice yet",
    headline: lost ? "Nobody wins" : !scored && (!dice.length ? "Choose the dice" : !rolled ? "Press the capstone" : total === null ? "Rolled" : `Rolled ${number(total)}`),
    corner: html("div.notes", {}, notes),
    scene: html("div.throw", { "--dice": Math.max(dice.length, 1) + Number(sum !== false) * 2 }, html("div.dice", {}, dice), sum),
    panels: [...(sheet ? [sheet] : []), ...(tally ? [tally] : []), ...(table.chart.length ? [chartPanel(table.chart, scored)] : [])],
  };
}

/** @param {ShownDie} shown @param {AnyDice} table */
export function drawDie({ name, sides, colour, face, held, counted: counts }, table) {
  const mark = !face ? "?" : face.value === null ? [...(face.word ?? "")].slice(0, 1).join("").toUpperCase()
    : sides <= 6 && face.value >= 1 && face.value <= 6 ? face.value : number(face.value);
  const left = face && !counts;
  const state = held ? (table.bag ? "again" : "held") : left ? (table.bag ? "drawn" : "dropped") : null;
  // A colour is always written out too.
  const words = face?.word ? [colour, face.word].filter(Boolean).join(" ") : colour && !name.includes(colour) ? colour : name;
  const plain = words === `d${sides}` && table.dice.every((each) => each.sides === sides);
  const drawn = thrown([face?.text, table.rolls],
    die(mark, colour ?? "white", `${name}: ${face?.text ?? "not rolled"}`),
    ...[!plain && html("span.words", { "data-small": !face?.word }, words), state && html("small", {}, state)].filter(Boolean),
  );
  if (state) drawn.dataset.state = state;
  return drawn;
}

/** @param {Bar[]} chart @param {boolean} beside whether it shares its row with the scores */
function chartPanel(chart, beside) {
  const throws = chart.reduce((sum, { rolled }) => sum + rolled, 0);
  const expected = (/** @type {Bar} */ { chance }) => chance * Math.max(throws, 1);
  const most = Math.max(...chart.map((each) => Math.max(each.rolled, expected(each))));
  const letters = (beside ? CHART_LETTERS_BESIDE : CHART_LETTERS) / chart.length - 1;
  const span = (/** @type {Bar} */ { lowest, highest }) => number(lowest) + (lowest === highest ? "" : `–${number(highest)}`);
  const longest = Math.max(...chart.map((each) => span(each).length));
  const labelEvery = Math.ceil((longest + 1) / (letters + 1));
  const countsFit = chart.every((each) => String(each.rolled).length <= letters);
  const bars = chart.map((each, index) =>
    html("li", { "--rolled": each.rolled / most, "--expected": expected(each) / most },
      html("b", { "data-crowded": index % labelEvery !== Math.floor(labelEvery / 2) }, span(each), spoken(": ")),
      html("span.column", {}, each.rolled > 0 && html("span", { "data-crowded": !countsFit }, each.rolled)),
    ),
  );
  return panel("chart", `Totals in ${counted(throws, "throw")}. Lines show what to expect.`, html("ol", { "--letters": longest }, bars));
}
