// Choosing a game, and the host's set-up: level, players in order, bots and house rules.

import { icon } from "../../_pages/art.js";
import { html } from "../../_pages/dom.js";
import { badge, capital, counted, named } from "../../_pages/parts.js";
import { cover, hasLesson, lessonSheet } from "./lesson.js";
import { button, form, inputOf, redraw, send } from "./page.js";
import { addSheet } from "./people.js";
import { forHost, open, opener, sendAndClose } from "./sheets.js";

/** @import { Sheet } from "./sheets.js" */
/** @import { Game, Level, Person, Rule, State } from "./state.js" */

/** A host's tap sets a game up, and anyone else's tells how to play it. @param {State} state */
export function gameList(state) {
  return html("div.games", {}, state.catalog.map((game) => {
    const { fewest, most } = game.levels[game.levels.length - 1];
    const onclick = () => open(state.host ? new SetUp(game).sheet : lessonSheet(game.game));
    return html("button", { onclick, disabled: !state.host && !hasLesson(game.game) },
      cover(game.game),
      html("span", {}, html("b", {}, game.title), html("small.seats", {}, ` ${fewest} to ${most} players `), html("small", {}, game.about)),
    );
  }));
}

/** @type {Sheet} */
export const unfinishedSheet = forHost(({ unfinished }) => unfinished.length > 0 && {
  title: "Continue a game",
  body: unfinished.map(({ id, title, level, players, moves }) => {
    const about = [players.join(", ") || capital(level), counted(moves, "move")].join(" · ");
    return button([html("b", {}, title), html("small", {}, about)], () => sendAndClose({ type: "continue", id }), "button.lined");
  }),
});

class SetUp {
  #game;
  #level;
  /** The ids of those who sit this game out. @type {Set<string>} */
  #out = new Set();
  /** Null leaves it at as many as the table needs. @type {number | null} */
  #bots = null;
  #easy = false;
  /** @type {Record<string, string | number>} */
  #rules = {};

  /** @param {Game} game */
  constructor(game) {
    this.#game = game;
    this.#level = game.levels[game.levels.length - 1];
  }

  sheet = forHost((state) => {
    const [game, level] = [this.#game, this.#level];
    const players = state.party.filter(({ id }) => !this.#out.has(id));
    const room = Math.max(level.most - players.length, 0);
    const bots = level.bots ? Math.min(this.#bots ?? Math.max(level.fewest - players.length, 0), room) : 0;
    const cannot = whyNot(level, players.length, bots);
    const begin = () => sendAndClose({
      type: "begin", game: game.game, level: level.level, rules: this.#rules, bots, easy: this.#easy, version: state.version,
      players: level.most && players.length < state.party.length ? players.map(({ id }) => id) : undefined,
    });
    return {
      title: game.title,
      broad: true,
      body: form("set-up", begin, html("div.columns", {},
        html("div.stacked", {},
          hasLesson(game.game) && opener("How to play", lessonSheet(game.game)),
          html("h3", {}, "Level"),
          [...game.levels].reverse().map((each) => this.#levelRow(each, game.levels.length)),
        ),
        level.most > 0 && html("div.stacked", {},
          html("h3", {}, "Players"),
          html("p.about", {}, "They sit and play in this order. Untick anyone who sits out."),
          html("ol.order", {}, state.party.map((person) => this.#playerRow(person, players, state.party))),
          opener("Add someone with no phone", addSheet),
        ),
        html("div.stacked", { "data-key": level.level },
          level.bots && this.#botRows(level.bots, bots, room),
          level.rules.length > 0 && html("h3", {}, "House rules"),
          level.rules.map((rule) => this.#ruleRow(rule)),
        ),
      )),
      action: [
        html("p.notice", { role: "status", hidden: !cannot }, cannot),
        html("button.go", { form: "set-up", disabled: cannot !== "" }, "Start"),
      ],
    };
  });

  /** @param {Level} level @param {number} count */
  #levelRow(level, count) {
    const oninput = () => {
      [this.#level, this.#rules, this.#bots] = [level, {}, null];
      redraw();
    };
    return html("label.tick.option", {},
      count > 1 && html("input", { type: "radio", name: "level", checked: level === this.#level, oninput }),
      html("span", {}, html("b", {}, level.label), html("small", {}, level.about)),
    );
  }

  /** @param {Person} person @param {Person[]} players @param {Person[]} party */
  #playerRow(person, players, party) {
    const [at, seat] = [party.indexOf(person), players.indexOf(person)];
    const oninput = () => {
      if (!this.#out.delete(person.id)) this.#out.add(person.id);
      redraw();
    };
    const people = party.map(({ id }) => id);
    people.splice(at - 1, 0, ...people.splice(at, 1));
    return html("li", { "data-key": person.id },
      html("label.tick", {}, html("input", { type: "checkbox", checked: seat >= 0, oninput }), seat >= 0 && badge(seat, {}), named(person.name)),
      at > 0 && html("button", { type: "button", "aria-label": `Move ${person.name} up`, onclick: () => send({ type: "order", people }) }, icon("up")),
    );
  }

  /** @param {string} about @param {number} bots @param {number} room */
  #botRows(about, bots, room) {
    const step = (/** @type {string} */ sign, /** @type {string} */ label, /** @type {number} */ count) => {
      const onclick = () => {
        this.#bots = count;
        redraw();
      };
      return html("button", { type: "button", "aria-label": label, disabled: count < 0 || count > room, onclick }, sign);
    };
    return html("div.stacked", {},
      html("h3", {}, "Bots"),
      html("p.about", {}, about),
      html("div.stepper", {}, step("−", "One bot fewer", bots - 1), html("b", { role: "status" }, counted(bots, "bot")), step("+", "One bot more", bots + 1)),
      bots > 0 && html("label.tick", {},
        html("input", { type: "checkbox", checked: this.#easy, oninput: (event) => (this.#easy = inputOf(event).checked) }),
        "Easy bots, for a first game",
      ),
    );
  }

  /** @param {Rule} rule */
  #ruleRow({ rule, label, about, default: usual, values, highest }) {
    const chosen = this.#rules[rule] ?? usual;
    const oninput = (/** @type {Event} */ event) => (this.#rules[rule] = values ? inputOf(event).value : Number(inputOf(event).value));
    return html("label.rule", {},
      html("b", {}, label),
      values
        ? html("select", { oninput }, values.map((value) => html("option", { value, selected: value === chosen }, capital(value))))
        : html("input", { type: "number", inputmode: "numeric", min: 0, max: highest, value: chosen, required: true, oninput }),
      html("small", {}, about),
    );
  }
}

/** @param {Level} level @param {number} people @param {number} bots */
function whyNot({ fewest, most, bots: takesBots }, people, bots) {
  if (!most) return "";
  if (!people) return "Nobody is playing yet. Scan the code, or add someone.";
  if (people > most) return `Too many players: it takes ${most} at most. Untick ${people - most} to sit out.`;
  const short = fewest - people - bots;
  return short > 0 ? `Too few players: it takes at least ${fewest}. Add ${short} more${takesBots ? ", or bots" : ""}.` : "";
}
