// The party and the seats: who is here, and what the host can do about each.

import { icon } from "../../_pages/art.js";
import { html } from "../../_pages/dom.js";
import { badge, named, phoneMark } from "../../_pages/parts.js";
import { button, form, nameField } from "./page.js";
import { forHost, opener, question, sendAndBack } from "./sheets.js";

/** @import { Child } from "../../_pages/dom.js" */
/** @import { Sheet } from "./sheets.js" */
/** @import { Person, State } from "./state.js" */

/** @param {Person} person */
function marks({ host, phone, here }) {
  return [host && html("span.chip", {}, icon("star"), "host"), phone && phoneMark(here)];
}

/** In the order of the next game's seats. @param {State} state */
export function partyList({ party }) {
  return html("ol.party", {}, party.map((person, at) => html("li", { "data-key": person.id }, badge(at, {}), named(person.name), marks(person))));
}

/** @param {string} title @param {string} name @param {(name: unknown) => object} message @param {string} verb */
export function nameSheet(title, name, message, verb = "Save") {
  const field = nameField("Name", name);
  field.querySelector("input")?.setAttribute("autofocus", "");
  return {
    title,
    body: form("name", (entered) => sendAndBack(message(entered.get("name"))), field),
    action: html("button.go", { form: "name" }, verb),
  };
}

/** @type {Sheet} */
export const addSheet = forHost(() => nameSheet("Add someone with no phone", "", (name) => ({ type: "add", name }), "Add"));

/** @type {Sheet} */
export const peopleSheet = forHost((state) => {
  const seats = state.stage === "playing" ? state.seats : [];
  const holder = (/** @type {State["seats"][0]} */ { bot, taken, here }) => (taken && !bot ? phoneMark(here ?? true) : html("small", {}, bot ? "a bot" : "no phone"));
  return {
    title: "Players and seats",
    broad: seats.length > 0,
    body: html("div.columns", {},
      seats.length > 0 && html("div.stacked", {},
        html("h3", {}, "Seats in this game"),
        seats.map((seat, at) => opener([badge(at, state), named(seat.name), holder(seat)], seatSheet(at, state.id), "button.person.seat")),
      ),
      html("div.stacked", {},
        html("h3", {}, "The party"),
        state.party.map((person) => opener([named(person.name), ...marks(person)], personSheet(person.id), "button.person")),
        opener("Add someone with no phone", addSheet),
      ),
    ),
  };
});

/** @param {string} words @param {string} about */
export function lined(words, about) {
  return [html("b", {}, words), html("small", {}, about)];
}

/** A button that says what it does, and asks again. @param {string} words @param {string} about @param {object} message @param {(state: State) => unknown} applies */
export function asksFirst(words, about, message, applies) {
  /** @type {Sheet} */
  const sheet = (state) => Boolean(applies(state)) && question(`${words}?`, about, "Yes", () => sendAndBack(message));
  return opener(lined(words, about), sheet, "button.lined");
}

/** @param {string} id @returns {Sheet} */
function personSheet(id) {
  const find = (/** @type {State} */ state) => state.host && state.party.find((person) => person.id === id);
  return (state) => {
    const person = find(state);
    if (!person) return null;
    const late = state.stage === "playing" && state.seats.length > 0 && person.seat === null;
    return {
      title: named(person.name),
      body: [
        opener("Rename", forHost(() => nameSheet("Rename", person.name, (name) => ({ type: "rename", person: id, name })))),
        late && button(lined("Join this game late", "Only some games allow it."), () => sendAndBack({ type: "enter", person: id }), "button.lined"),
        person.phone && !person.host && asksFirst("Make host", "Their phone starts the games and answers the questions.", { type: "host", person: id }, find),
        asksFirst("Remove from the party", "They are left out of the next game, and any seat of theirs is freed.", { type: "remove", person: id }, find),
      ],
    };
  };
}

/** @param {number} seat @param {string | null} game its id @returns {Sheet} */
function seatSheet(seat, game) {
  const applies = (/** @type {State} */ state) => state.host && state.id === game && state.seats[seat];
  return (state) => {
    if (!applies(state)) return null;
    const { name, bot, taken, secrets } = state.seats[seat];
    const act = (/** @type {Child} */ words, /** @type {object} */ message) => button(words, () => sendAndBack({ ...message, seat }), "button.lined");
    const takers = state.party.filter((person) => person.phone && person.seat === null);
    const about = `They play this seat from their phone${secrets ? ", and see its secret cards" : ""}.`;
    return {
      title: ["The seat of ", named(name)],
      body: [
        opener("Rename", (now) => applies(now) && nameSheet("Rename", name, (name) => ({ type: "rename", seat, name }))),
        state.may_bot && (bot
          ? act(lined("Take it back from the bot", "A person plays it again."), { type: "bot", bot: false })
          : act(lined("Hand it to a bot", "The pyramid plays it until you take it back."), { type: "bot", bot: true })),
        ...(bot ? [] : takers).map((person) => asksFirst(`Hand it to ${person.name}`, about, { type: "hand", seat, person: person.id }, applies)),
        taken && act(lined("Free the seat", "Another phone can take it, or the host can move for it."), { type: "free" }),
      ],
    };
  };
}
