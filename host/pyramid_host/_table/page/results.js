// After a game: the result, tonight's standings, what moved in the league, and the review.

import { icon } from "../../_pages/art.js";
import { html } from "../../_pages/dom.js";
import { change, named, number, panel, ranked } from "../../_pages/parts.js";
import { QUERY, link, redraw } from "./page.js";

/** @import { Child } from "../../_pages/dom.js" */
/** @import { Table } from "../../_pages/parts.js" */
/** @import { State } from "./state.js" */

const MOST_OF_TONIGHT = 8; // that a TV has room for

let wantsReview = false;

/** @param {string} heading @param {{place: number, name: string, won?: boolean, figures: Child}[]} rows */
function ranks(heading, rows) {
  return panel("ranks", heading, html("ol", { "--rows": rows.length }, rows.map(({ place, name, won, figures }) =>
    html("li", { "data-won": won }, html("span.rank", {}, won ? icon("crown", "winner") : place || ""), named(name), html("span.figures", {}, figures)),
  )));
}

/** @param {Table} table @param {string} coin */
export function resultPanel(table, coin = "") {
  const { scores, winners } = table;
  const names = ranked(table);
  const scored = names.some((name) => scores[name]);
  const ties = (/** @type {string} */ a, /** @type {string} */ b) => scores[a] === scores[b] && winners.includes(a) === winners.includes(b);
  return ranks("Result", names.map((name) => ({
    name,
    place: scored ? names.findIndex((other) => ties(name, other)) + 1 : 0,
    won: winners.includes(name),
    figures: scored && html("b", {}, coin, number(scores[name])),
  })));
}

/** @param {State} state */
export function standings({ tonight, league }) {
  const moved = (/** @type {State["league"][0]} */ { place, was }) =>
    was === null ? "new" : was === place ? "" : `${was > place ? "▲" : "▼"}${Math.abs(was - place)}`;
  return [
    tonight.length > 0 && ranks("Tonight's wins", tonight.slice(0, QUERY ? tonight.length : MOST_OF_TONIGHT).map(({ name, wins, played }) => ({
      name,
      place: tonight.findIndex((other) => other.wins === wins) + 1,
      figures: [html("b", {}, wins), html("small", {}, ` of ${played}`)],
    }))),
    league.length > 0 && ranks("The league", [...league].sort((a, b) => a.place - b.place).map((row) => ({
      name: row.name,
      place: row.place,
      figures: [html("small", {}, moved(row)), html("b", {}, Math.round(row.rating)), change(Math.round(row.change))],
    }))),
  ].flatMap((each) => each || []);
}

/** A review can take ten seconds, so the link shows how far it is, and then goes there. Call it with each state. @param {State} state */
export function reviewLink({ review, review_percent: percent }) {
  if (!review || link.status !== "open") wantsReview = false;
  if (!review) return null;
  if (wantsReview && percent === 100) {
    wantsReview = false;
    location.assign(review + QUERY);
  }
  const onclick = async (/** @type {Event} */ event) => {
    event.preventDefault();
    wantsReview = true;
    redraw();
    if ((await link.ask({ type: "review" })).reason) wantsReview = false;
  };
  return html("a.button", { href: review + QUERY, onclick }, wantsReview ? `Reviewing the game… ${percent ?? 0}%` : "Review the game");
}
