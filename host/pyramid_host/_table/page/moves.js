// A seat's choices as buttons. Many of one kind fold into a sheet, so that none is more than two taps away.

import { drawDie } from "../../_games/any_dice/page.js";
import { LETTERS, icon } from "../../_pages/art.js";
import { RACERS, SPACES } from "../../_games/camel_up/page.js";
import { KIND_COLOURS } from "../../_games/camper_damper/page.js";
import { html, show, spoken } from "../../_pages/dom.js";
import { capital } from "../../_pages/parts.js";

/** @import { AnyDice } from "../../_games/any_dice/page.js" */
/** @import { CamelUp } from "../../_games/camel_up/page.js" */
/** @import { Choice } from "./link.js" */
/** @import { Table } from "../../_pages/parts.js" */

/** Each one's button, icon and question. @type {Record<string, string[] | undefined>} */
const SHEETS = {
  "tile +": ["Cheer +1", "cheer", "Cheer on which space?"],
  "tile -": ["Boo −1", "boo", "Boo on which space?"],
  "card winner": ["Winner card", "crown", "Who will win the race?"],
  "card loser": ["Loser card", "last", "Who will come last?"],
  partner: ["Partner", "partner", "Partner with whom?"],
  damper: ["Play a Damper", "damper", "Take which card?"],
  buy: ["Buy", "store", "Buy which Store card?"],
  rescue: ["Rescue", "bike", "Rescue whom?"],
  pair: ["Ride together", "partner", "Ride with whom?"],
  sets: ["Count my sets", "foot", "How many sets did you collect?"],
  hand: ["Count my hand", "foot", "How many cards do you still hold?"],
};

/** The sheet that a choice is on, or null if it has a button of its own. @param {Choice} choice */
export function sheetOf(choice) {
  const name = [choice.group, choice.side ?? choice.pile].filter(Boolean).join(" ");
  return SHEETS[name] ? name : choice.number || choice.question ? choice.label : null;
}

/** @param {Choice[]} choices @param {Table} table */
export function buttons(choices, table) {
  const direct = choices.filter((choice) => sheetOf(choice) === null);
  const of = (/** @type {string} */ group) => direct.filter((choice) => choice.group === group);
  const others = direct.filter(({ group }) => !["roll", "ticket", "reveal", "hold"].includes(group));
  const sheets = new Set(choices.flatMap((choice) => sheetOf(choice) ?? []));
  const order = Object.keys(SHEETS);
  const openers = [...sheets].sort((a, b) => order.indexOf(a) - order.indexOf(b)).map((name) => {
    const [words, picture] = SHEETS[name] ?? [name];
    return html("button", { "data-do": "open", "data-with": name, "data-key": name }, picture && icon(picture), words);
  });
  return [
    ...of("roll").map((choice) => button("button.roll", choice, icon("pyramid"), choice.label)),
    of("ticket").length > 0 && html("div", {}, html("h2", {}, "Take a ticket"), colourRow(of("ticket"))),
    of("reveal").length > 0 && html("div", {}, html("h2", {}, "Turn up your next card. Which is it?"), colourRow(of("reveal"))),
    of("hold").length > 0 && html("div", {}, html("h2", {}, "Tap a die to hold it"), diceRow(of("hold"), /** @type {AnyDice} */ (table))),
    others.length + openers.length > 0 && html("div.pairs", {}, others.map(plainButton), openers),
  ];
}

/** @param {string} name @param {Choice[]} choices those on it @param {Table} table */
export function sheet(name, choices, table) {
  const [first] = choices;
  const body = first.number ? numberForm(choices, first.number)
    : first.question ? [html("p.notice", {}, first.question), button("button.roll", { ...first, label: "Yes" }, "Yes")]
    : first.space ? spaceGrid(choices, /** @type {CamelUp} */ (table))
    : first.colour ? colourRow(choices)
    : html("div.pairs", {}, choices.map(plainButton));
  return [
    html("h2.question", { tabindex: -1 }, SHEETS[name]?.[2] ?? name),
    body,
    first.stakes && !first.question && html("p.details", {}, first.stakes),
    html("button.back", { "data-do": "open", "data-with": "" }, "Back"),
  ];
}

/** @param {string} tag @param {Choice} choice @param {...import("../../_pages/dom.js").Child} content */
function button(tag, { id, label, colour, kind }, ...content) {
  const paint = colour ?? (kind && KIND_COLOURS[kind]);
  return html(tag, { "data-do": "move", "data-with": id, "data-key": label, "data-colour": paint, "aria-label": label }, ...content);
}

/** @param {Choice} choice */
function plainButton(choice) {
  return button("button", choice, choice.kind && choice.kind in KIND_COLOURS && icon(choice.kind), html("span.label", {}, choice.label));
}

/** Each colour keeps its place when another runs out. @param {Choice[]} choices */
function colourRow(choices) {
  return html("div.colours", {}, RACERS.map((colour) => {
    const choice = choices.find((each) => each.colour === colour);
    if (!choice) return html("span.gone", { "aria-hidden": "true" }, "–");
    return button("button", choice, `${capital(colour)} `, choice.value ? html("b", {}, choice.value) : icon("card"));
  }));
}

/** @param {Choice[]} choices each with its die's number, from 1 @param {AnyDice} table */
function diceRow(choices, table) {
  return html("div.holds", {}, choices.map(({ id, label, value = 1 }) =>
    html("button", { "data-do": "move", "data-with": id },
      html("div", { "aria-hidden": "true" }, drawDie(table.dice[value - 1], table)),
      spoken(label),
    ),
  ));
}

/** The whole track, so that a tile is placed with the camels in sight. @param {Choice[]} choices @param {CamelUp} table */
function spaceGrid(choices, { course }) {
  return html("div.spaces", {}, Array.from({ length: SPACES }, (_, index) => {
    const space = index + 1;
    const choice = choices.find((each) => each.space === space);
    if (choice) return button("button", choice, space);
    const camels = course.stacks.find((stack) => stack.space === space)?.camels ?? [];
    const tile = course.tiles.find((each) => each.space === space);
    return html("span.gone", {}, space, html("span", {},
      camels.map((colour) => html("b", { "data-colour": colour }, LETTERS[colour])),
      tile && (tile.cheers ? "+1" : "−1"),
    ));
  }));
}

/** Where there are several, as for each count of Sasquatches, a list picks one. @param {Choice[]} choices @param {{lowest: number}} range */
function numberForm(choices, { lowest }) {
  const [{ label: key, start }] = choices;
  const highest = Math.max(...choices.map((choice) => choice.number?.highest ?? 0));
  const list = choices.map(({ id, label }) => html("option", { value: id }, capital(label.split(", ").pop() ?? "")));
  const shown = [...document.forms].find((form) => form.dataset.key === key);
  onForm = choices;
  return html("form", { "data-key": key },
    html("input", { name: "number", type: "number", inputmode: lowest < 0 ? null : "numeric", min: lowest, max: highest, value: start, required: true, "aria-label": "Number" }),
    html("select", { name: "choice", hidden: choices.length === 1, "aria-label": "Among them" }, list),
    html("div.doubt", {}, shown && doubt(shown)),
    html("button.roll", {}, "Enter"),
  );
}

/** The choices of the number form that was drawn last. @type {Choice[]} */
let onForm = [];

/** The question that the entered number raises. Its box must be ticked, which no double tap does. @param {HTMLFormElement} form */
function doubt(form) {
  const entered = new FormData(form);
  const [id, typed] = [entered.get("choice"), entered.get("number")];
  const questions = typed === "" ? [] : onForm.find((choice) => choice.id === id)?.questions;
  const question = questions?.find(({ lowest, highest }) => lowest <= Number(typed) && Number(typed) <= highest);
  return question && html("label.notice", { "data-key": `${id} ${typed}` },
    html("input", { type: "checkbox", required: true }),
    `${question.text} Tick if that is right.`,
  );
}

document.addEventListener("input", ({ target }) => {
  const form = target instanceof Element ? target.closest("form") : null;
  const place = form?.querySelector(".doubt");
  if (form && place) show(place, doubt(form));
});
