// A phone: joins the party, shows its player's own standing, and asks for their moves.

import { icon } from "../../_pages/art.js";
import { draw, drawingOf, headline } from "../../_pages/board.js";
import { html, show } from "../../_pages/dom.js";
import { named, number, panel, told, who } from "../../_pages/parts.js";
import { undoButton } from "./fixes.js";
import { askingBar, betweenGames, hostCalls, hostMenu, nextGame, usualFixes } from "./host.js";
import { joinForm, seatPicker } from "./joining.js";
import { hasLesson, lessonSheet } from "./lesson.js";
import { MovePad, controlsOf, explained, hintSheet } from "./moves.js";
import { button, link, notice, part, redraw, send, settle, start, troubles, waiting } from "./page.js";
import { asksFirst, lined, nameSheet, partyList } from "./people.js";
import { resultPanel, reviewLink, standings } from "./results.js";
import { gameList } from "./setup.js";
import { drawSheet, open, opener, question, sendAndClose } from "./sheets.js";

/** @import { Table } from "../../_pages/parts.js" */
/** @import { Sheet } from "./sheets.js" */
/** @import { State } from "./state.js" */

const HIDING = "pyramid-hide-cards";
const HIDING_S = 7 * 24 * 3600;

const pad = new MovePad();
// In a cookie, since a browser may refuse its storage but the seat needs cookies anyway.
let hiding = document.cookie.split("; ").includes(`${HIDING}=true`);
let wasMyTurn = false;
let lastView = "";
let dismissed = ""; // the code of a question whose "no" has been read
let reviewed = ""; // the version whose review was asked for

function render() {
  const { state } = link;
  const myTurn = Boolean(link.live && state?.stage === "playing" && state.seat !== null && state.seats[state.seat].awaited);
  if (myTurn && !wasMyTurn) callPlayer();
  wasMyTurn = myTurn;
  document.title = myTurn ? "Your turn! · Dice Pyramid" : "Dice Pyramid";

  const trouble = troubles("Trying again. If this goes on, check your Wi-Fi and scan the code again.", "Scan the new one.");
  const asking = askingBar(state);
  const alerts = [state?.host && asking, state && ownQuestion(state), ...trouble];
  const covered = drawSheet([myTurn && html("p.asking", {}, "It is your turn."), ...alerts]);
  show(part("trouble"), !covered && [state && lessonIsUp(state), ...alerts]);
  if (!state) return show(part("seat"), waiting("Looking for the pyramid…"));

  const table = state.stage === "lobby" ? null : state.table;
  const joined = state.me !== null || state.seat !== null;
  const view = !joined ? "joining" : table ? state.stage : "lobby";
  if (view !== lastView && lastView) {
    scrollTo(0, 0);
    settle();
  }
  lastView = view;
  document.body.toggleAttribute("data-seated", joined);
  show(part("seat"), html("div.stacked", { "data-key": view },
    !joined ? [joinForm(state), notice(state), reviewLink(state)] : table ? ownPlace(state, table, myTurn) : lobby(state),
  ));
  if (table) draw(part("board"), table, state);
  else show(part("board"));
}

function callPlayer() {
  scrollTo(0, 0);
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(150);
}

/** @param {State} state */
function ownQuestion({ asked }) {
  if (!asked || (asked.declined && asked.code === dismissed)) return null;
  const dismiss = () => {
    dismissed = asked.code;
    redraw();
  };
  return asked.declined
    ? html("div.asked", {}, html("p", {}, "The host said no."), button("OK", dismiss))
    : html("div.asked", {}, html("p", {}, "The host has been asked. Your number is ", html("b", {}, asked.code), "."));
}

/** It hides the code and the game, so the host must not forget it. @param {State} state */
function lessonIsUp({ host, lesson }) {
  return host && lesson && html("div.asked", {}, html("p", {}, "The TV shows how to play."), button("Take it off", () => send({ type: "lesson" })));
}

/** @param {State} state */
function lobby(state) {
  const host = state.party.find((person) => person.host);
  return [
    html("div.me", {}, html("span.who", {}, named(state.me?.name ?? "")), opener("More", moreSheet)),
    html("div.call", { "data-mine": state.host },
      html("p.headline", { role: "status" }, state.host ? "You are the host" : "You are in!"),
      html("p", {}, state.host ? `${state.party.length} here so far. Pick a game when all are in.` : [host ? named(host.name) : "The host", " picks the game."]),
    ),
    html("div.stacked", {}, notice(state), takeOver(state)),
    !state.host && panel("here", "Who is here", partyList(state)),
    !state.host && html("h2", {}, "Tap a game to learn it"),
    gameList(state),
    state.host && panel("here", "Who is here", partyList(state)),
    ...(state.host ? betweenGames(state) : []),
    ...standings({ ...state, league: [] }),
  ];
}

/** @param {State} state */
function takeOver({ host_gone: gone, host, me, party }) {
  /** @type {Sheet} */
  const sheet = (now) => now.host_gone && question("Become the host?", "You would start the games and answer the questions.", "Yes",
    () => sendAndClose({ type: "host", person: me?.id }));
  return gone && !host && me && opener(party.some((person) => person.host) ? "The host is away. Take over" : "Become the host", sheet);
}

/** @param {State} state @param {Table} table @param {boolean} myTurn */
function ownPlace(state, table, myTurn) {
  const { seat } = state;
  const name = seat === null ? state.me?.name ?? "" : table.players[seat];
  const drawing = drawingOf(table, state);
  const { coin } = controlsOf(table);
  const won = seat !== null && table.winners.includes(name);
  return [
    tools(state, table),
    html("div.me", {}, seat === null
      ? html("span.who", {}, named(name))
      : [who(table, name, state), html("span.score", {}, coin && html("span.coin", {}, coin), number(table.scores[name]))]),
    html("div.call", { "data-mine": myTurn || won },
      html("p.headline", { role: "status" }, myTurn ? "Your turn!" : won ? [icon("crown"), "You win!"] : headline(table, drawing, state)),
      html("p.last", {}, state.story.slice(-1).map(told)),
    ),
    html("div.own.stacked", {}, seat !== null && !table.over && [...ownRow(drawing.panels, seat), ownSecrets(table, seat)], notice(state)),
    pad.draw(state, state.choices, state.unavailable),
    html("div.stacked", {},
      hostCalls(state),
      takeOver(state),
      table.over ? afterwards(state, table) : [...(myTurn ? [] : usualFixes(state)), seat === null && table.players.length > 0 && watching(state)],
    ),
  ];
}

/** They keep their places, whatever else changes. @param {State} state @param {Table} table */
function tools(state, table) {
  const hint = async () => (await send({ type: "hint", version: state.version })) && open(hintSheet);
  /** @type {Sheet} */
  const help = (now) => ({
    title: "Help",
    body: [hasLesson(table.game) && opener("How to play", lessonSheet(table.game), "button.go"), ...explained(now)],
  });
  return html("nav.tools", { "aria-label": "Tools" },
    undoButton(state),
    opener("Help", help),
    html("button", { onclick: hint, "aria-disabled": !state.may_hint && "true" }, "Hint"),
    opener(state.host ? "Host" : "More", moreSheet),
  );
}

/** @type {Sheet} */
function moreSheet(state) {
  const { me, seat, host } = state;
  const playing = state.stage === "playing";
  return {
    title: host && state.stage !== "lobby" ? "Host" : "More",
    body: [
      ...(host && state.stage !== "lobby" ? hostMenu(state) : []),
      me && opener("Change my name", () => nameSheet("Change my name", me.name, (name) => ({ type: "join", name }))),
      playing && seat !== null && button(lined("Leave this seat", "You stay in the party, and watch."), () => sendAndClose({ type: "leave" }), "button.lined"),
      me && asksFirst("Leave the party", "You are left out of the next game.", { type: "remove", person: me.id }, (now) => now.me),
    ],
  };
}

/** @param {State} state */
function watching(state) {
  return html("div.stacked", {},
    html("p.notice", {}, "You are watching, and will be in the next game."),
    state.may_enter && button("Join this game", () => send({ type: "enter" }), "button.go"),
    opener("Take a seat", (now) => now.seat === null && now.stage === "playing" && { title: "Which seat is yours?", body: seatPicker(now, "") }),
  );
}

/** @param {State} state @param {Table} table */
function afterwards(state, table) {
  if (state.seat !== null && state.review && state.review_percent === null && reviewed !== state.version) {
    reviewed = state.version;
    link.ask({ type: "review" });
  }
  const own = state.own_review ?? (state.seat !== null && state.review ? [`Reviewing your game… ${state.review_percent ?? 0}%`] : []);
  return [
    state.host && html("div.pairs", {}, nextGame(state)),
    own.length > 0 && panel("own-review", "Your game", own.map((sentence) => html("p", {}, sentence))),
    html("div.pairs", {},
      reviewLink(state),
      state.bgstats && html("a.button", { href: state.bgstats, target: "_blank", rel: "noreferrer" }, "Log in BG Stats"),
    ),
    table.players.length > 0 && resultPanel(table, controlsOf(table).coin),
    ...standings(state),
  ];
}

/** What the table screen says of this player. @param {HTMLElement[]} panels @param {number} seat */
function ownRow(panels, seat) {
  return panels.map((each) => each.querySelector(`[data-seat="${seat}"] .details:not(:empty)`));
}

/** @param {Table} table @param {number} seat */
function ownSecrets(table, seat) {
  const secrets = controlsOf(table).secrets?.(table, seat, hiding);
  const toggle = () => {
    hiding = !hiding;
    document.cookie = `${HIDING}=${hiding}; max-age=${HIDING_S}; samesite=lax`;
    redraw();
  };
  return secrets && html("div.cards", {}, html("p.details", {}, secrets.shown), (hiding || secrets.any) && button(hiding ? "Show" : "Hide", toggle));
}

start(render);
