// A phone's way in: a name for the party, and a seat in the game under way.

import { html } from "../../_pages/dom.js";
import { badge, named } from "../../_pages/parts.js";
import { button, caravan, form, nameField, send } from "./page.js";
import { opener, sendAndClose } from "./sheets.js";

/** @import { Sheet } from "./sheets.js" */
/** @import { State } from "./state.js" */

/** @param {State} state */
export function joinForm(state) {
  const join = (/** @type {unknown} */ name) => send({ type: "join", name });
  const seated = state.stage === "playing" ? state.seats.map(({ name }) => name) : [];
  const known = state.known_names.filter((name) => !seated.includes(name));
  return html("div.welcome.stacked", {},
    caravan(),
    form("join", (entered) => join(entered.get("name")),
      nameField(html("b.question", {}, "What is your name?")),
      html("button.go", {}, "Join"),
    ),
    seatPicker(state, "Or is one of these seats yours?"),
    known.length > 0 && html("h2", {}, "Played here before? Tap your name"),
    known.length > 0 && html("div.names", {}, known.map((name) => html("button", { "data-key": name, onclick: () => join(name) }, named(name)))),
    state.party.length > 0 && opener("I am in the party already", comeBackSheet),
  );
}

/** @type {Sheet} */
function comeBackSheet({ me, party }) {
  return !me && {
    title: "Which are you?",
    body: [
      html("p.about", {}, "The host is asked to move you to this phone."),
      ...party.map(({ id, name }) => button(named(name), () => sendAndClose({ type: "ask", person: id }), "button.person")),
    ],
  };
}

/** @param {State} state @param {string} heading */
export function seatPicker(state, heading) {
  if (state.stage !== "playing" || !state.seats.length) return null;
  const seats = state.seats.map(({ name, bot, taken, secrets }, seat) =>
    html("button.person", { onclick: () => sendAndClose({ type: taken || secrets ? "ask" : "sit", seat }), "data-key": name, disabled: bot },
      badge(seat, state),
      named(name),
      (bot || taken || secrets) && html("small", {}, bot ? "a bot" : taken ? "taken · ask for it" : "ask for it"),
    ),
  );
  return html("div.picker.stacked", {}, heading && html("h2", {}, heading), seats);
}
