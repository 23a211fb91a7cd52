// A phone: takes a seat, shows that player's own standing, and asks for their moves.

import { finishCard, icon } from "../../_pages/art.js";
import { draw, drawingOf, headline } from "../../_pages/board.js";
import { html, show } from "../../_pages/dom.js";
import { Link } from "./link.js";
import { buttons, sheet, sheetOf } from "./moves.js";
import { onPress, outOfTouch, part, ReviewLink, waiting } from "./page.js";
import { badge, named, number, told, who } from "../../_pages/parts.js";

/** @import { CamelUp } from "../../_games/camel_up/page.js" */
/** @import { State } from "./link.js" */
/** @import { Table } from "../../_pages/parts.js" */

// The second tap of a double tap would land on whatever the first one brought up.
const SETTLING_MS = 400;
const REFUSAL_MS = 6000;
const HIDING = "pyramid-hide-cards";
const HIDING_S = 7 * 24 * 3600;

const link = new Link("?as=phone", render);
const review = new ReviewLink(link, "?as=phone");
let openSheet = "";
let refusal = "";
let refusalTimer = 0;
let asking = false;
let settling = false;
// In a cookie, since a browser may refuse its storage but the seat needs cookies anyway.
let hidingCards = document.cookie.split("; ").includes(`${HIDING}=true`);
let wasMyTurn = false;

function render() {
  const { state } = link;
  const table = state?.table;
  const seated = Boolean(table && state.seat !== null);
  const myTurn = Boolean(link.live && seated && table && isMyTurn(state, table));
  if (!state?.choices.some((choice) => sheetOf(choice) === openSheet)) openSheet = "";
  if (myTurn && !wasMyTurn) callPlayer();
  wasMyTurn = myTurn;
  document.title = myTurn ? "Your turn! · Dice Pyramid" : "Dice Pyramid";
  document.body.toggleAttribute("data-settling", settling);
  document.body.toggleAttribute("data-seated", Boolean(table) && state?.seat !== null);

  show(part("trouble"),
    outOfTouch(link, "Trying again. If this goes on, check your Wi-Fi and scan the code again.", "Scan the new one."),
    refusal !== "" && html("p.refusal", {}, refusal),
  );
  show(part("seat"), !table ? waiting("Looking for the pyramid…")
    : state.seat === null ? seatPicker(state)
    : ownPlace(state, table, state.seat, myTurn));
  if (table) draw(part("board"), table, state);
  else show(part("board"));
  show(part("leave"), seated && html("button", { "data-do": "leave" }, "Leave this seat"));
}

/** The rules may wait on a seat that has not the turn, as for a card to turn up. @param {State | null} state @param {Table} table */
function isMyTurn(state, table) {
  const choices = state?.choices ?? [];
  return choices.some(({ group }) => group === "reveal") || (choices.length > 0 && table.turn === table.viewer);
}

function callPlayer() {
  scrollTo(0, 0);
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(150);
}

/** @param {State} state */
function seatPicker(state) {
  if (!state.seats.length) return html("p.notice", {}, "This game has no seats, but you can watch.");
  const seats = state.seats.map(({ name, bot, taken, secrets }, seat) =>
    html("button", { "data-do": taken || secrets ? "claim" : "sit", "data-with": seat, "data-key": name, disabled: bot },
      html("span.who", {}, badge(seat, state), named(name)),
      (bot || taken || secrets) && html("span.why", {}, bot ? "a bot" : taken ? "taken · ask for it" : "ask for it"),
    ),
  );
  const asked = state.asked && html("p.notice", { role: "status" }, state.asked.declined
    ? "The big screen said no."
    : ["Asked. On the computer, allow the phone with the number ", html("b", {}, state.asked.code), "."]);
  return html("div.picker", {}, html("h2.question", {}, "Which seat is yours?"), asked, notice(state), seats, review.draw());
}

/** @param {State} state */
function notice(state) {
  return link.live && state.notice !== "" && html("p.notice", {}, state.notice);
}

/** @param {State} state @param {Table} table @param {number} seat @param {boolean} myTurn */
function ownPlace(state, table, seat, myTurn) {
  const name = table.players[seat];
  const race = table.game === "camel-up" ? /** @type {CamelUp} */ (table) : null;
  const drawing = drawingOf(table, state);
  const call = myTurn ? "Your turn!" : table.winners.includes(name) ? [icon("crown"), "You win!"] : headline(table, drawing, state);
  const onSheet = state.choices.filter((choice) => sheetOf(choice) === openSheet);
  return [
    html("div.me", {}, who(table, name, state), html("span.score", {}, race && html("span.coin", {}, "£"), number(table.scores[name]))),
    html("div.call", { "data-mine": myTurn },
      html("p.headline", { role: "status" }, call),
      html("p.last", {}, state.story.slice(-1).map(told)),
    ),
    html("div.own", {}, ownRow(drawing.panels, seat), race && ownCards(race, name, seat)),
    notice(state),
    html("fieldset.moves", { disabled: !link.live, "aria-busy": String(asking), "aria-label": "Your moves", "data-key": openSheet },
      openSheet ? sheet(openSheet, onSheet, table) : buttons(state.choices, table),
    ),
    review.draw(),
  ];
}

/** What the table screen says of this player. @param {HTMLElement[]} panels @param {number} seat */
function ownRow(panels, seat) {
  return panels.map((panel) => panel.querySelector(`[data-seat="${seat}"] .details:not(:empty)`));
}

/** @param {CamelUp} table @param {string} name @param {number} seat */
function ownCards(table, name, seat) {
  // Those in the hand are hidden too, since they give the others away.
  const card = (/** @type {string | null} */ colour) => finishCard(hidingCards ? null : colour);
  const laid = ["winner", "loser"].map((pile) => {
    const cards = table.finish_cards.filter((each) => each.owner === name && each.pile === pile);
    return cards.length > 0 && html("span.laid", {}, `${pile} `, cards.map((each) => card(each.colour)));
  });
  const hand = table.holdings[seat].cards_in_hand > 0 && html("span.laid", {}, "in hand ", (table.hand ?? []).map(card));
  return html("div.cards", {},
    html("p.details", {}, hand, laid),
    (hidingCards || laid.some(Boolean)) && html("button", { "data-do": "hide" }, hidingCards ? "Show" : "Hide"),
  );
}

function settle() {
  settling = true;
  setTimeout(() => {
    settling = false;
    render();
  }, SETTLING_MS);
}

/** @param {object} request */
async function ask(request) {
  if (asking) return;
  asking = true;
  refusal = "";
  settle();
  render();
  refusal = await link.ask(request);
  asking = false;
  if (!refusal) openSheet = "";
  clearTimeout(refusalTimer);
  refusalTimer = setTimeout(() => {
    refusal = "";
    render();
  }, REFUSAL_MS);
  render();
}

/** @param {string} id @param {number} [amount] */
function move(id, amount) {
  return ask({ type: "move", id, version: link.state?.version, number: amount });
}

onPress({
  sit: (seat) => ask({ type: "sit", seat: Number(seat) }),
  claim: (seat) => ask({ type: "ask", seat: Number(seat) }),
  review: () => {
    review.open();
    render();
  },
  leave: () => ask({ type: "leave" }),
  move,
  hide: () => {
    hidingCards = !hidingCards;
    document.cookie = `${HIDING}=${hidingCards}; max-age=${HIDING_S}; samesite=lax`;
    render();
  },
  open: (name) => {
    openSheet = name;
    settle();
    render();
    /** @type {HTMLElement | null} */ (document.querySelector(".moves input") ?? document.querySelector(".moves :is(.question, button)"))?.focus();
  },
});
document.addEventListener("submit", (event) => {
  event.preventDefault();
  const form = new FormData(/** @type {HTMLFormElement} */ (event.target));
  move(String(form.get("choice")), Number(form.get("number")));
});
render();
