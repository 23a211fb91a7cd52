// The table screen: the game for the whole room, the code for phones, and the host's say over seats.

import { draw } from "../../_pages/board.js";
import { html, show } from "../../_pages/dom.js";
import { Link } from "./link.js";
import { onPress, outOfTouch, part, ReviewLink, waiting } from "./page.js";
import { badge, named } from "../../_pages/parts.js";

/** @import { State } from "./link.js" */

const CALL_MS = 10000; // a sleeping phone cannot call its player, and may still seem to be here
const HELP_MS = 45000;
const SETTLING_MS = 700; // the second click of two would answer the next question

const dialog = /** @type {HTMLDialogElement} */ (part("phones"));
const link = new Link("", render);
const review = new ReviewLink(link, "");
const turnIsSlow = lasting(CALL_MS);
const noPhoneCame = lasting(HELP_MS);
const questionWasSeen = lasting(SETTLING_MS);
let refusal = "";
let confirmingCode = false;

function render() {
  const { state } = link;
  const stuck = noPhoneCame(state?.network?.reached === false && state.join?.url);
  const question = asking(state);
  const called = call(state);
  show(part("trouble"),
    outOfTouch(link, "Trying again. Is the command still running?", `Open ${location.host}/tv to pair this screen.`),
  );
  show(part("banner"), !dialog.open && (question || called));
  if (state?.table) draw(part("board"), state.table, { ...state, aside: aside(state, stuck) });
  else show(part("board"), waiting(link.live && state?.notice ? state.notice : "Looking for the pyramid…"));
  show(part("asking"), dialog.open && question);
  if (state?.join) show(part("seats"), code(state.join.url), seatList(state));
  else dialog.close();
}

/** Makes a test of whether a value has been true, and the same, for this long. It redraws then. @param {number} lengthMs */
function lasting(lengthMs) {
  /** @type {unknown} */
  let last;
  let lasted = false;
  let timer = 0;
  return (/** @type {unknown} */ value) => {
    if (value !== last) {
      [last, lasted] = [value, false];
      clearTimeout(timer);
      if (value) {
        timer = setTimeout(() => {
          lasted = true;
          render();
        }, lengthMs);
      }
    }
    return lasted;
  };
}

/** @param {State | null} state */
function asking(state) {
  const disabled = !questionWasSeen(state?.asking?.code);
  if (link.status !== "open" || !state?.asking) return null;
  const { text, code } = state.asking;
  return html("div.asking", {},
    html("p", {}, text, " It shows ", html("b", {}, code), state.host ? "." : ". Answer on the computer."),
    state.host && [
      html("button", { "data-do": "allow", "data-with": code, disabled }, "Allow"),
      html("button", { "data-do": "decline", "data-with": code, disabled }, "No"),
    ],
  );
}

/** @param {State | null} state */
function call(state) {
  const slow = turnIsSlow(link.live && state?.version);
  const seat = state?.seats.findIndex(({ awaited, here }) => awaited && (slow || !here)) ?? -1;
  if (!link.live || !state || seat < 0) return null;
  return html("p.calling", {},
    html("span.who", {}, badge(seat, state), named(state.seats[seat].name)),
    html("span", {}, "Your turn! Look at your phone."),
  );
}

/** The address changes with the code, so that a new one is fetched afresh. @param {string} url */
function code(url) {
  const { host, search } = new URL(url);
  return html("img.code", { src: `/qr.svg?${host}-${search.slice(-6)}`, alt: "The QR code for phones" });
}

/** @param {State} state @param {boolean} stuck */
function aside({ host, join, network, notice, seats }, stuck) {
  const parts = [
    link.live && notice !== "" && html("p.notice", {}, notice),
    network && !join && html("p.notice", {}, "Phones can join once this computer is on Wi-Fi."),
    review.draw(),
    join !== null && seats.length > 0 && html("div.join", {},
      code(join.url),
      html("div", {},
        html("p", {}, stuck ? "No phone has got through" : "Scan to take a seat"),
        host && html("button", { "data-do": "seats" }, stuck ? "Seats and help" : "Seats"),
      ),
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
  return [
    html("div", {}, html("ul", {}, rows), html("p", { role: "alert" }, refusal), html("p.address", {}, state.join?.url)),
    state.network && networkHelp(state.network),
  ];
}

/** @param {NonNullable<State["network"]>} network */
function networkHelp({ tv, reached, others }) {
  return html("div.network", {},
    html("p", {}, "On a TV's own browser, open ", html("b", {}, tv)),
    !reached && html("p", {},
      "If the code opens nothing: put the phone on this computer's Wi-Fi, not a guest network or mobile data, " +
      "switch off any VPN, and let Python through this computer's firewall.",
    ),
    html("div", {},
      others.map((each) => html("button", { "data-do": "address", "data-with": each.address }, `Use ${each.address} (${each.interface})`)),
      html("button", { "data-do": "code" }, "New code"),
      confirmingCode && html("button", { "data-do": "confirm" }, "Yes, everyone scans again"),
    ),
  );
}

/** @param {object} request */
async function ask(request) {
  confirmingCode = false;
  refusal = await link.ask(request);
  render();
}

/** A screen that nobody touches would go to sleep in mid-game. The browser may refuse. */
function stayAwake() {
  if (!document.hidden) navigator.wakeLock?.request().catch(() => {});
}

onPress({
  seats: () => {
    dialog.showModal();
    render();
  },
  close: () => dialog.close(),
  free: (seat) => ask({ type: "free", seat: Number(seat) }),
  allow: (code) => ask({ type: "answer", allow: true, code }),
  decline: (code) => ask({ type: "answer", allow: false, code }),
  address: (address) => ask({ type: "address", address }),
  code: () => {
    confirmingCode = true;
    render();
  },
  confirm: () => ask({ type: "new-code" }),
  review: () => {
    review.open();
    render();
  },
});
dialog.addEventListener("close", () => {
  confirmingCode = false;
  render();
});
document.addEventListener("visibilitychange", stayAwake);
stayAwake();
render();
