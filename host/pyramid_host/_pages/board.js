// Draws any game's snapshot. It needs board.css and the games' page.css, and no network. From 900 pixels wide the drawing is
// 16 by 9 and scales with its container; below that it is one column, as long as it needs to be.

import { backdrop, confetti, icon } from "./art.js";
import { html, show } from "./dom.js";
import { GAMES } from "./games.js";
import { capital, isFew, named, panel, playersPanel, told, who } from "./parts.js";

/** @import { Action, Drawing, Options, Table } from "./parts.js" */

const WIDE_PX = 900;
const HOP_MS = 260;
const MOST_HOPS = 4;
const MOST_WINNERS_NAMED = 3;

// Container queries would need Chromium 105. Fitting changes the height, which an observer's own call may not do.
const resizes = new ResizeObserver((entries) => {
  for (const { target } of entries) requestAnimationFrame(() => fit(/** @type {HTMLElement} */ (target)));
});

/**
 * Call it again with each new snapshot: only what differs is changed, and camels hop to their new places.
 * @param {HTMLElement} container
 * @param {Table} table `as_json(snapshot)`
 * @param {Options} [options]
 */
export function draw(container, table, options = {}) {
  const drawing = drawingOf(table, options);
  const panels = options.panels ?? drawing.panels;
  const title = options.title ?? capital(table.game.replaceAll("-", " "));
  const still = options.still || matchMedia("(prefers-reduced-motion: reduce)").matches;
  const side = [options.story && storyPanel(options.story), options.aside].filter(Boolean);
  const before = places(container);
  const bare = ![drawing.corner].flat(3).some((part) => part instanceof Node && part.hasChildNodes());
  const marks = { "data-panels": panels.length, "data-roomy": isFew(table.players), "data-still": still };
  fit(container);
  resizes.observe(container);
  show(container,
    html("div.board", { "data-key": table.game, "data-land": drawing.land, ...marks },
      html("div.scene", {},
        backdrop(drawing.land),
        html("div.top", { "data-bare": bare },
          html("div.heading", {},
            html("p.game", {}, title, " · ", drawing.stage ?? capital(table.level)),
            html("p.headline", { role: "status" }, headline(table, drawing, options)),
          ),
          drawing.corner,
        ),
        drawing.scene,
        table.winners.length > 0 && confetti(),
      ),
      html("div.panels", {}, panels, side.length > 0 && html("div.side", {}, side)),
    ),
  );
  tighten(container);
  if (!still) hop(before, places(container));
}

/** @param {Table} table @param {Options} options @returns {Drawing} */
export function drawingOf(table, options) {
  const drawGame = GAMES[table.game];
  if (drawGame) return drawGame(/** @type {never} */ (table), options);
  const panels = table.players.length ? [playersPanel(table, options, "Scores", () => null)] : [];
  return { land: "felt", scene: null, panels };
}

/** @param {Table} table @param {Drawing} drawing @param {Options} options */
export function headline(table, drawing, options) {
  const { winners, turn } = table;
  if (winners.length > MOST_WINNERS_NAMED) return [icon("crown"), `${winners.length} players share the win`];
  if (winners.length) {
    const names = winners.flatMap((name, index) => [index > 0 && html("span", {}, " & "), named(name)]);
    return [icon("crown"), ...names, html("span", {}, winners.length > 1 ? " win!" : " wins!")];
  }
  if (drawing.headline) return drawing.headline;
  if (table.over) return "The game is over";
  return turn === null ? "Ready" : [who(table, turn, options), html("span", {}, " to play")];
}

/** @param {HTMLElement} container */
function fit(container) {
  container.classList.toggle("wide", container.clientWidth >= WIDE_PX);
  container.style.setProperty("--board-width", `${container.clientWidth}px`);
}

/** @param {Action[]} story */
function storyPanel(story) {
  const lines = [...story].reverse().map((action) => html("li", {}, told(action)));
  return panel("story", "Last actions", html("ol", {}, lines.length ? lines : html("li", {}, "Nothing yet")));
}

/** Smaller type for a player who holds more than their row has room for. @param {HTMLElement} container */
function tighten(container) {
  const overfull = [...container.querySelectorAll(".player > .details")]
    .filter((details) => details.clientHeight > (details.parentElement?.clientHeight ?? 0));
  for (const details of overfull) details.toggleAttribute("data-tight", true);
}

/** Where each piece rests, whatever it is doing now. @param {HTMLElement} container */
function places(container) {
  const pieces = /** @type {NodeListOf<HTMLElement>} */ (container.querySelectorAll("[data-space]"));
  return new Map([...pieces].map((piece) => {
    const { space, height } = piece.dataset;
    return [piece, { x: piece.offsetLeft, y: piece.offsetTop, space: Number(space), height }];
  }));
}

/** One arc for each space. @param {ReturnType<typeof places>} before @param {ReturnType<typeof places>} after */
function hop(before, after) {
  for (const [piece, to] of after) {
    const from = before.get(piece);
    if (!from || (from.space === to.space && from.height === to.height)) continue;
    const hops = Math.min(Math.max(Math.abs(to.space - from.space), 1), MOST_HOPS);
    const frames = Array.from({ length: 2 * hops + 1 }, (_, step) => {
      const [left, aloft] = [1 - step / (2 * hops), step % 2];
      const y = (from.y - to.y) * left - aloft * piece.offsetHeight * 0.7;
      return { transform: `translate(${(from.x - to.x) * left}px, ${y}px)`, easing: aloft ? "ease-in" : "ease-out" };
    });
    piece.animate(frames, hops * HOP_MS);
  }
}
