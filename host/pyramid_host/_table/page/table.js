// The table screen: the game for the whole room, the code for phones, and the freeing of seats.

import { draw } from "./board.js";
import { html, show } from "./dom.js";
import { Link } from "./link.js";
import { onPress, outOfTouch, part, reviewLink, waiting } from "./page.js";
import { badge, named } from "./parts.js";

/** @import { State } from "./link.js" */

const dialog = /** @type {HTMLDialogElement} */ (part("phones"));
const link = new Link("/ws", render);
let refusal = "";

function render() {
  const { state } = link;
  show(part("trouble"), outOfTouch(link, "Trying again. Is the command still running?"));
  if (state?.table) draw(part("board"), state.table, { ...state, aside: aside(state) });
  else show(part("board"), waiting(link.live && state?.notice ? state.notice : "Looking for the pyramid…"));
  if (state?.join) show(part("seats"), code(state.join.url), seatList(state));
  else dialog.close();
}

/** The address changes with the code, so that a restarted server's is fetched afresh. @param {string} url */
function code(url) {
  return html("img.code", { src: `/qr.svg?${url.slice(-6)}`, alt: "The QR code for phones" });
}

/** @param {State} state */
function aside({ join, notice, review, seats }) {
  const parts = [
    link.live && notice !== "" && html("p.notice", {}, notice),
    reviewLink(review),
    join !== null && seats.length > 0 && html("div.join", {},
      code(join.url),
      html("div", {}, html("p", {}, "Scan to take a seat"), html("button", { "data-do": "seats" }, "Seats")),
    ),
  ].filter(Boolean);
  return parts.length ? html("div.aside", {}, parts) : null;
}

/** @param {State} state */
function seatList(state) {
  const rows = state.seats.map(({ name, bot, taken }, seat) =>
    html("li", {},
      html("span.who", {}, badge(seat, state), named(name)),
      taken
        ? html("button", { "data-do": "free", "data-with": seat, "aria-label": `Free the seat of ${name}` }, "Free the seat")
        : html("span", {}, bot ? "a bot" : "no phone"),
    ),
  );
  return html("div", {}, html("ul", {}, rows), html("p", { role: "alert" }, refusal), html("p.address", {}, state.join?.url));
}

/** A screen that nobody touches would go to sleep in mid-game. The browser may refuse. */
function stayAwake() {
  if (!document.hidden) navigator.wakeLock?.request().catch(() => {});
}

onPress({
  seats: () => dialog.showModal(),
  close: () => dialog.close(),
  free: async (seat) => {
    refusal = await link.ask({ type: "free", seat: Number(seat) });
    render();
  },
});
document.addEventListener("visibilitychange", stayAwake);
stayAwake();
render();
