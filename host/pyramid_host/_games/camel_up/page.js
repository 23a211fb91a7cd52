// Camel Up at its three levels.

import { LETTERS, camel, die, finishCard, icon, ticket } from "../../_pages/art.js";
import { html } from "../../_pages/dom.js";
import { bar, capital, change, chip, counted, named, panel, playersPanel, thrown, who } from "../../_pages/parts.js";

/** @import { Drawing, Odds, Options, Table } from "../../_pages/parts.js" */
/** @typedef {{die: string, colour: string, steps: number}} Face */
/** @typedef {{colour: string, value: number}} Ticket */
/** @typedef {{space: number, cheers: boolean, owner: string | null}} Tile */
/** @typedef {{pile: string, owner: string, colour: string | null, paid: number | null}} FinishCard */
/** @typedef {{camel: string, carried: string[], to_space: number, tile: string | null}} Run */
/** @typedef {Record<"on_first" | "on_second" | "on_others" | "for_rolls" | "from_partner" | "change", number>} Payment */
/**
 * @typedef {object} Race
 * @property {string} phase
 * @property {{stacks: {space: number, camels: string[]}[], tiles: Tile[], dice_in: string[]}} course
 * @property {Face[]} dice_out
 * @property {Ticket[]} tickets_left
 * @property {{tickets: Ticket[], pyramid_tickets: number, partner: string | null, cards_in_hand: number}[]} holdings
 * @property {FinishCard[]} finish_cards
 * @property {string[] | null} hand
 * @property {{face: Face, run: Run | null, ended_leg: boolean} | null} last_roll
 * @property {{number: number, first: string, second: string, last: string, payments: Payment[]} | null} last_leg
 */
/** @typedef {Table & Race} CamelUp */

export const RACERS = ["red", "green", "blue", "yellow", "purple"];
export const SPACES = 16;
const CAMELS = [...RACERS, "black", "white"];
const DICE = [...RACERS, "grey"];
const PLACES = ["1st", "2nd", "3rd", "4th", "5th"];
const MOST_CARDS_LISTED = 9;
/** @type {[keyof Payment, string][]} */
const PAID_FOR = [
  ["on_first", "1st"], ["on_second", "2nd"], ["on_others", "others"], ["for_rolls", "rolls"], ["from_partner", "partner"],
];

/** @param {CamelUp} table @param {Options} options @returns {Drawing} */
export function drawGame(table, options) {
  if (table.level === "pyramid") return drawDiceOnly(table);
  const refereed = table.players.length > 0;
  const players = refereed && playersPanel(table, options, moneyHeading(table),
    (name, seat) => details(table, name, seat),
    (name) => [html("span.coin", {}, "£"), table.scores[name]],
  );
  return {
    land: "desert",
    stage: stage(table),
    headline: raceHeadline(table, options),
    corner: [latestRoll(table), !ended(table) && diceTray(table)],
    scene: [track(table, options), legResult(table)],
    panels: players
      ? [ended(table) ? pilesPanel(table) : racersPanel(table, options.odds), players]
      : [racersPanel(table, options.odds)],
  };
}

/** @param {CamelUp} table */
function ended(table) {
  return table.phase === "revealing" || table.phase === "over";
}

/** The racers, the leader first. @param {CamelUp} table */
function ranking(table) {
  return table.course.stacks.flatMap((stack) => stack.camels).filter((colour) => RACERS.includes(colour)).reverse();
}

/** @param {CamelUp} table */
function stage(table) {
  if (ended(table)) return "The finish";
  return table.phase === "setting" ? "The start" : `Leg ${(table.last_leg?.number ?? 0) + 1}`;
}

/** @param {CamelUp} table @param {Options} options */
function raceHeadline(table, options) {
  const leader = capital(ranking(table)[0] ?? "");
  if (table.phase === "setting") return "Camels to the start";
  const next = table.phase === "revealing" && table.finish_cards.find((card) => card.paid === null);
  if (next) return [who(table, next.owner, options), html("span", {}, ` to turn up a ${next.pile} card`)];
  if (table.players.length) return null;
  return table.over ? `${leader} wins the race!` : `${leader} leads`;
}

/** @param {CamelUp} table @returns {Drawing} */
function drawDiceOnly(table) {
  const face = table.last_roll?.face;
  const left = table.course.dice_in.length;
  const headline = table.last_roll?.ended_leg ? "The leg is over" : `${left} ${left === 1 ? "die" : "dice"} in the pyramid`;
  const latest = face
    ? thrown(table.dice_out.length, die(face.steps, face.colour), `${capital(face.colour)} ${face.steps}`)
    : thrown("none", icon("pyramid"), "Press the capstone");
  return { land: "desert", headline, scene: html("div.throw", {}, latest, diceTray(table)), panels: [] };
}

/** Each die keeps its place: faint while it is in the pyramid, and showing its face once it is out. @param {CamelUp} table */
function diceTray(table) {
  const slots = DICE.map((name) => {
    const face = table.dice_out.find((out) => out.die === name);
    return html("li", { "data-in": !face },
      face ? die(face.steps, face.colour) : die("?", name, `${name} is in the pyramid`),
      html("span", { "aria-hidden": "true" }, LETTERS[face?.colour ?? name]),
    );
  });
  return html("ul.tray", { "aria-label": "This leg's dice" }, slots);
}

/** @param {CamelUp} table */
function latestRoll(table) {
  if (!table.last_roll?.run) return html("div.latest");
  const { face, run } = table.last_roll;
  const place = run.to_space < 1 || run.to_space > SPACES ? "over the line" : `to ${run.to_space}`;
  const words = [
    run.camel === face.colour ? place : `${run.camel} goes ${place}`,
    run.tile && (run.tile === "cheer" ? "cheered on" : "booed back"),
    run.carried.length > 0 && `carrying ${run.carried.length > 1 ? run.carried.length : run.carried[0]}`,
  ];
  return html("div.latest", {},
    thrown(`${face.die} ${run.to_space}`, die(face.steps, face.colour)),
    html("p", {}, html("b", {}, `${capital(face.colour)} ${face.steps}`), words.filter(Boolean).join(", ")),
  );
}

/** Where a space is, on one row of 18 or two of 9. All that is past a line shares one place. @param {number} space */
function cell(space) {
  const at = Math.min(Math.max(space, 0), SPACES + 1);
  return { "--at": at + 1, "--column": (at % 9) + 1, "--row": Math.floor(at / 9) * 2 + 1 };
}

/** @param {CamelUp} table @param {Options} options */
function track(table, options) {
  const { stacks, tiles } = table.course;
  const spaces = Array.from({ length: SPACES + 2 }, (_, space) =>
    html(space % (SPACES + 1) ? "div.space" : "div.line", { ...cell(space), "aria-hidden": "true" }, space % (SPACES + 1) > 0 && space),
  );
  // Always in one order, so that each camel stays the same element and can hop.
  const camels = CAMELS.map((colour) => {
    const stack = stacks.find((stack) => stack.camels.includes(colour));
    if (!stack) return html("div.unplaced", { hidden: true });
    const height = stack.camels.indexOf(colour);
    const meaning = `${colour} on ${height ? stack.camels[height - 1] : `space ${stack.space}`}`;
    const place = { ...cell(stack.space), "--height": height, "data-space": stack.space, "data-height": height };
    return html("div.piece", place, camel(colour, meaning));
  });
  const laid = tiles.map(({ space, cheers, owner }) =>
    html("div.tile", { ...cell(space), "data-key": space, "data-cheers": cheers },
      icon(cheers ? "cheer" : "boo", `${cheers ? "cheering" : "booing"} tile on ${space}`),
      html("b", {}, cheers ? "+1" : "−1"),
      owner !== null && who(table, owner, options),
    ),
  );
  const tallest = Math.max(2, ...stacks.map((stack) => stack.camels.length));
  return html("div.track", { role: "group", "aria-label": "The track", "--tallest": tallest }, spaces, camels, laid);
}

/** A chance is never rounded to a certainty. @param {number} chance */
function percent(chance) {
  if (chance > 0 && chance < 0.01) return "<1%";
  return chance < 1 && chance > 0.99 ? ">99%" : `${Math.round(chance * 100)}%`;
}

/** @param {CamelUp} table @param {Odds | null | undefined} known */
function racersPanel(table, known) {
  const odds = table.phase === "racing" ? known : null;
  const betting = table.players.length > 0;
  const order = table.phase === "setting" ? RACERS : ranking(table);
  const columns = [betting && "Ticket", odds && "Wins the leg", odds && "2nd", odds && !betting && "Last"];
  const rows = order.map((colour, place) => {
    const pile = table.tickets_left.filter((left) => left.colour === colour).map((left) => left.value);
    const chance = (/** @type {keyof Odds} */ rank) => odds?.[rank][colour] ?? 0;
    return html("tr", { "data-colour": colour },
      html("th", { scope: "row" }, html("span.racer", {},
        html("span.place", {}, table.phase === "setting" ? "" : PLACES[place]),
        camel(colour),
        (!odds || !betting) && html("span.colour", { "aria-hidden": "true" }, capital(colour)),
      )),
      betting && html("td.pile", {}, pile.length ? [ticket(colour, [pile[0]]), html("small", {}, pile.slice(1).join(" "))] : "gone"),
      odds && [
        html("td.chance", {}, html("span", {}, html("b", {}, percent(chance("first"))), bar(chance("first")))),
        html("td.minor", {}, percent(chance("second"))),
        !betting && html("td.minor", {}, percent(chance("last"))),
      ],
    );
  });
  const heads = columns.map((words) => words && html("th", { scope: "col" }, words));
  return html("section.racers.panel", { "data-odds": Boolean(odds) },
    html("table", {}, html("thead", {}, html("tr", {}, html("th", { scope: "col" }, "Camels"), heads)), html("tbody", {}, rows)),
    betting && html("p.face-down", {}, "Finish cards ", ["winner", "loser"].map((pile) =>
      chip(icon("card"), html("b", {}, table.finish_cards.filter((card) => card.pile === pile).length), ` ${pile} `),
    )),
  );
}

/** @param {CamelUp} table */
function pilesPanel(table) {
  const order = ranking(table);
  const piles = [["winner", order[0]], ["loser", order[order.length - 1]]].map(([pile, colour]) => {
    const cards = table.finish_cards.filter((card) => card.pile === pile);
    // Of a long pile, only the right cards are listed. There is one at most for each player.
    const listed = cards.length > MOST_CARDS_LISTED ? cards.filter((card) => card.paid !== null && card.colour === colour) : cards;
    const down = cards.filter((card) => card.paid === null && !listed.includes(card)).length;
    const wrong = cards.length - listed.length - down;
    const lines = listed.map((card) => html("li", {}, finishCard(card.colour), named(card.owner), card.paid !== null && change(card.paid)));
    const rest = [wrong > 0 && `${wrong} wrong`, down > 0 && `${down} face down`, cards.length === 0 && "No cards"];
    return html("div", {},
      html("h3", {}, camel(colour), capital(pile)),
      html("ol", {}, lines, rest.map((words) => words && html("li", {}, words))),
    );
  });
  return panel("piles", "Finish cards", html("div", {}, piles));
}

/** A leg's payments stay up until the next leg's first roll. @param {CamelUp} table */
function paidLeg(table) {
  return !ended(table) && table.dice_out.length === 0 ? table.last_leg : null;
}

/** @param {CamelUp} table */
function legResult(table) {
  const leg = paidLeg(table);
  return leg && html("p.result", {}, `Leg ${leg.number}: ${leg.first} first, ${leg.second} second`);
}

/** @param {CamelUp} table */
function moneyHeading(table) {
  const leg = paidLeg(table);
  if (leg) return `Money, and what leg ${leg.number} paid`;
  return ended(table) ? "Money" : "Money and holdings";
}

/** @param {CamelUp} table @param {string} name @param {number} seat */
function details(table, name, seat) {
  if (ended(table)) {
    const cards = table.finish_cards.filter((card) => card.owner === name && card.paid !== null);
    return [
      table.last_leg && chip("last leg ", change(table.last_leg.payments[seat].change)),
      cards.length > 0 && chip(`${counted(cards.length, "card")} `, change(cards.reduce((sum, card) => sum + (card.paid ?? 0), 0))),
    ];
  }
  const held = holdings(table, seat);
  const payment = paidLeg(table)?.payments[seat];
  const laid = table.finish_cards.filter((card) => card.owner === name).length;
  if (!payment) return [...held, laid > 0 && chip(icon("card", "finish cards laid"), html("b", {}, laid))];
  const total = html("span.chip.paid", {}, "paid ", change(payment.change));
  if (held.length) return [total, ...held];
  return [total, ...PAID_FOR.map(([part, words]) => payment[part] !== 0 && html("span.part", {}, `${words} `, change(payment[part])))];
}

/** What a player has taken in this leg. @param {CamelUp} table @param {number} seat */
function holdings(table, seat) {
  const { tickets, pyramid_tickets: rolls, partner } = table.holdings[seat];
  const shown = RACERS.map((colour) => {
    const values = tickets.filter((held) => held.colour === colour).map((held) => held.value);
    return values.length > 0 && ticket(colour, values);
  });
  return [
    ...shown,
    rolls > 0 && chip(icon("pyramid", "pyramid tickets"), html("b", {}, rolls)),
    partner !== null && chip(icon("partner", "partner"), named(partner)),
  ].filter(Boolean);
}
