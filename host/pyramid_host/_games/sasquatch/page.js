// Camping with Sasquatch: the latest slap race, and the score sheet.

import { icon, shape } from "../../_pages/art.js";
import { html, svg } from "../../_pages/dom.js";
import { bar, change, chip, counted, playersPanel, who } from "../../_pages/parts.js";

/** @import { Drawing, Options, Table } from "../../_pages/parts.js" */
/** @typedef {{player: string, time_ms: number | null, behind_ms: number | null}} Slap */
/** @typedef {{opener: string, slaps: Slap[], loser: string | null, taker: string | null}} SlapRace */
/** @typedef {{count: number, sasquatches: number, points: number}} Tally */
/** @typedef {{out_points: number, collected: Tally | null, in_hand: Tally | null}} SlapLine */
/** @typedef {Table & {phase: string, races: number, last_race: SlapRace | null, sheet: SlapLine[]}} Sasquatch */

const ORDINALS = ["1st", "2nd", "3rd", "4th", "5th", "6th", "7th", "8th"];

/** @param {Sasquatch} table @param {Options} options @returns {Drawing} */
export function drawGame(table, options) {
  const race = table.last_race;
  const scene = html("div.footprints", { "aria-hidden": "true" }, Array.from({ length: 6 }, () => icon("foot")), sasquatch());
  if (table.phase === "counting" || table.phase === "over") {
    const sheet = playersPanel(table, options, "Score sheet", (_, seat) => sheetLine(table.sheet[seat]));
    const headline = !table.over && "Count your cards";
    return { land: "forest", stage: counted(table.races, "slap race"), headline, scene, panels: [sheet] };
  }
  const taker = race?.taker ?? null;
  const place = (/** @type {string} */ name) => ORDINALS[race?.slaps.findIndex((slap) => slap.player === name) ?? -1] ?? "";
  return {
    land: "forest",
    stage: race ? `Slap race ${table.races}` : "No slap race yet",
    headline: taker !== null ? [who(table, taker, options), html("span", {}, " takes the pile")] : race ? "Sasquatch!" : "Watch for a Sasquatch",
    scene,
    panels: [playersPanel(table, options, race ? "Slap times" : "Players", (name) => race && slapLine(race, name), place)],
  };
}

/** @param {SlapRace} race @param {string} name */
function slapLine(race, name) {
  const slap = race.slaps.find((slap) => slap.player === name);
  const slowest = Math.max(1, ...race.slaps.map((slap) => slap.time_ms ?? 0));
  const pile = race.taker === name && html("span.chip.alarm", {}, "takes the pile");
  if (!slap) return [race.opener === name ? chip(icon("foot"), "had the Sasquatch") : race.taker !== null && chip("no slap"), pile];
  if (slap.time_ms === null) return [chip("not timed"), pile];
  const gap = slap.behind_ms === null ? "" : slap.behind_ms === 0 ? "tie" : `+${slap.behind_ms.toFixed(slap.behind_ms < 10 ? 1 : 0)} ms`;
  return [
    html("span.timing", {}, html("b", {}, `${(slap.time_ms / 1000).toFixed(3)} s`), bar(slap.time_ms / slowest), html("span", {}, gap)),
    pile,
  ];
}

/** @param {SlapLine} line */
function sheetLine({ out_points: out, collected, in_hand: hand }) {
  /** @param {Tally} tally @param {string} words */
  const tallied = (tally, words) =>
    chip(words, tally.sasquatches > 0 && [" (", icon("foot", "Sasquatches"), `${tally.sasquatches})`], " ", change(tally.points));
  return [
    collected ? tallied(collected, counted(collected.count, "set")) : chip("not counted yet"),
    hand && hand.count > 0 && tallied(hand, `${hand.count} in hand`),
    out !== 0 && chip("out first ", change(out)),
  ];
}

export function sasquatch() {
  return svg("svg.sasquatch", { viewBox: "0 0 100 120", "aria-hidden": "true" },
    shape("far", "M52 72L40 92L24 102L20 116L34 117L33 110L54 99L64 78ZM62 34L80 50L92 52Q98 58 91 63L75 62L58 52Z"),
    shape("fur", "M58 3L62 7L68 5Q76 10 75 22Q75 30 69 34L72 44L68 46L71 58L66 60L68 74L78 90L77 108L90 111Q93 117 86 118H64L64 95L50 84L42 86L41 79L35 78L38 68L36 52L24 62L21 76Q14 82 11 74L13 56L30 36L28 32L40 27L39 22L47 21Q47 8 58 3Z"),
    shape("sand", "M60 13Q68 10 74 14Q77 22 73 29Q66 33 61 28Q57 21 60 13Z"),
    shape("face", "M64 17V19M71 17V19M64 25Q68 28 72 24"),
  );
}
