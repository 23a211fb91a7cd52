// The table screen: the lobby, the game for the whole room, and what came of it.

import { draw } from "../../_pages/board.js";
import { html, show } from "../../_pages/dom.js";
import { badge, named } from "../../_pages/parts.js";
import { undoButton } from "./fixes.js";
import { askingBar, hostCalls, hostMenu, nextGame } from "./host.js";
import { hasLesson, lessonOf, lessonSheet } from "./lesson.js";
import { lobby } from "./lobby.js";
import { controlsOf } from "./moves.js";
import { code, inviteButton, networkSheet, noNetwork } from "./network.js";
import { button, lasting, link, notice, part, redraw, send, start, troubles, waiting } from "./page.js";
import { resultPanel, reviewLink, standings } from "./results.js";
import { drawSheet, forHost, opener } from "./sheets.js";

/** @import { Table } from "../../_pages/parts.js" */
/** @import { State } from "./state.js" */

const CALL_MS = 10000; // a sleeping phone cannot call its player, and may still seem to be here
const HELP_MS = 45000;
const FINISH_MS = 10000; // for which the game's own last picture stays, before the standings

const turnIsSlow = lasting(CALL_MS);
const noPhoneCame = lasting(HELP_MS);
const finishWasSeen = lasting(FINISH_MS);
/** Whether the standings are shown, once someone has chosen. @type {boolean | null} */
let chosen = null;

function render() {
  const { state } = link;
  const stuck = noPhoneCame(state?.network?.reached === false && state.join?.url);
  const [asking, called] = [askingBar(state), call(state)];
  const trouble = troubles("Trying again. Is the command still running?", `Open ${location.host}/tv to pair this screen.`);
  const covered = drawSheet([asking, ...trouble]);
  show(part("trouble"), !covered && trouble);
  show(part("banner"), !covered && (asking || called));

  const ended = finishWasSeen(state?.stage === "over" && state.version);
  if (state?.stage !== "over") chosen = null;
  const table = state && state.stage !== "lobby" && !state.lesson ? state.table : null;
  show(part("lobby"), !table && (!state ? waiting("Looking for the pyramid…") : state.lesson ? lesson(state, state.lesson) : lobby(state, stuck)));
  if (state && table) drawGame(state, table, stuck, table.over && table.players.length > 0 && (chosen ?? ended));
  else show(part("board"));
}

/** @param {State} state @param {Table} table @param {boolean} stuck @param {boolean} ranks whether the standings replace the game's panels */
function drawGame(state, table, stuck, ranks) {
  const toggle = () => {
    chosen = !ranks;
    redraw();
  };
  const aside = html("div.aside", {},
    notice(state),
    noNetwork(state),
    table.over
      ? [
        ...(state.host ? nextGame(state) : []),
        html("div.pairs", {}, reviewLink(state), table.players.length > 0 && button(ranks ? "The finish" : "Standings", toggle)),
      ]
      : hostCalls(state).slice(0, 1),
    joinBox(state, table, stuck),
  );
  const panels = ranks ? [resultPanel(table, controlsOf(table).coin), ...standings(state)] : undefined;
  draw(part("board"), table, { ...state, aside, panels, story: table.over ? undefined : state.story });
}

/** As the host's phone asks. @param {State} state @param {string} game */
function lesson(state, game) {
  const { title, body } = lessonOf(state, game);
  return html("div.teaching", {}, html("div", {}, html("h2", {}, title), state.host && button("Close", () => send({ type: "lesson", game: null }))), body);
}

/** @param {State | null} state */
function call(state) {
  const slow = turnIsSlow(link.live && state?.version);
  const seat = state?.seats.findIndex(({ awaited, here }) => awaited && (slow || !here)) ?? -1;
  if (!link.live || state?.stage !== "playing" || state.lesson || seat < 0) return null;
  return html("p.calling", {},
    html("span.who", {}, badge(seat, state), named(state.seats[seat].name)),
    html("span", {}, "Your turn! Look at your phone."),
  );
}

const hostSheet = forHost((state) => ({
  title: "Host",
  body: [...hostMenu(state), inviteButton(state), state.join && opener("Phones and TVs", networkSheet)],
}));

/** @param {State} state @param {Table} table @param {boolean} stuck */
function joinBox(state, table, stuck) {
  const { join, host } = state;
  return html("div.join", {},
    join && code(join.url),
    html("div", {},
      join && (stuck && host ? opener("No phone? Get help", networkSheet) : html("p", {}, "Scan to join")),
      inviteButton(state),
      hasLesson(table.game) && opener("How to play", lessonSheet(table.game)),
      host && [undoButton(state), opener("Host", hostSheet)],
    ),
  );
}

/** A screen that nobody touches would go to sleep in mid-game. The browser may refuse. */
function stayAwake() {
  if (!document.hidden) navigator.wakeLock?.request().catch(() => {});
}

document.addEventListener("visibilitychange", stayAwake);
stayAwake();
start(render);
