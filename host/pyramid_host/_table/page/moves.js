// A seat's choices as buttons. Many of one kind fold into one, so that none is more than two taps away.

import { icon } from "../../_pages/art.js";
import { GAMES } from "../../_pages/controls.js";
import { html } from "../../_pages/dom.js";
import { capital } from "../../_pages/parts.js";
import { button, form, inputOf, link, redraw, refuse, send, settle } from "./page.js";

/** @import { Controls } from "../../_pages/controls.js" */
/** @import { Table } from "../../_pages/parts.js" */
/** @import { Sheet } from "./sheets.js" */
/** @import { Choice, State } from "./state.js" */

/** @param {Table | null} table @returns {Controls<Table>} */
export function controlsOf(table) {
  return /** @type {Controls<Table>} */ (GAMES[table?.game ?? ""] ?? {});
}

export class MovePad {
  #fold = "";
  /** What the number form holds. @type {{id?: string, typed: string}} */
  #entered = { typed: "" };
  /** @type {Controls<Table>} */
  #controls = {};
  #version = "";

  /** @param {State} state @param {Choice[]} choices @param {Choice[]} unavailable */
  draw({ table, version }, choices, unavailable = []) {
    if (!table) return null;
    [this.#controls, this.#version] = [controlsOf(table), version];
    const all = [...choices, ...unavailable];
    if (!choices.some((choice) => this.#foldOf(choice) === this.#fold)) this.#fold = "";
    return html("fieldset.moves", { disabled: !link.live, "aria-label": "Moves", "data-key": this.#fold },
      this.#fold ? this.#unfolded(all.filter((choice) => this.#foldOf(choice) === this.#fold), table) : this.#buttons(choices, all, table),
    );
  }

  /** Null for a choice with a button of its own. @param {Choice} choice */
  #foldOf(choice) {
    const name = [choice.group, choice.side ?? choice.pile].filter(Boolean).join(" ");
    return this.#controls.folds?.[name] ? name : choice.number || choice.question ? choice.label : null;
  }

  /** @param {Choice[]} choices @param {Choice[]} all with the unavailable @param {Table} table */
  #buttons(choices, all, table) {
    const { folds = {}, rows = {}, picker } = this.#controls;
    const direct = choices.filter((choice) => this.#foldOf(choice) === null);
    const plain = direct.filter(({ group }) => group !== "roll" && !rows[group]).map((choice) => this.#plain(choice));
    const order = Object.keys(folds);
    const openers = [...new Set(choices.flatMap((choice) => this.#foldOf(choice) ?? []))]
      .sort((a, b) => order.indexOf(a) - order.indexOf(b))
      .map((name) => {
        const [words, picture] = folds[name] ?? [name];
        return html("button", { "data-key": name, onclick: () => this.#open(name) }, picture && icon(picture), words);
      });
    return [
      ...direct.filter(({ group }) => group === "roll").map((choice) =>
        html("button.go.roll", { ...this.#press(choice), "aria-label": null }, icon("pyramid"), choice.label, choice.stakes && html("small", {}, choice.stakes))),
      ...Object.keys(rows).filter((row) => direct.some(({ group }) => group === row)).map((row) =>
        html("div", {}, html("h2", {}, rows[row]), picker?.(all.filter(({ group }) => group === row), this.#press, table))),
      plain.length + openers.length > 0 && html("div.pairs", {}, plain, openers),
    ];
  }

  /** @param {Choice[]} choices those in the open fold, the available first @param {Table} table */
  #unfolded(choices, table) {
    const [first] = choices;
    const body = first.number ? this.#numberForm(choices.filter(({ id }) => id), first.number.lowest)
      : first.question ? [html("p.notice", {}, first.question), button("Yes", () => this.#move(first.id), "button.go")]
      : this.#controls.picker?.(choices, this.#press, table) || html("div.pairs", {}, choices.filter(({ id }) => id).map((choice) => this.#plain(choice)));
    const shared = choices.every(({ stakes, id }) => !id || stakes === first.stakes);
    return [
      html("h2.question", { tabindex: -1 }, this.#controls.folds?.[this.#fold]?.[2] ?? this.#fold),
      html("div.stacked", {}, body),
      shared && first.stakes && html("p.about", {}, first.stakes),
      button("Back", () => this.#open("")),
    ];
  }

  /** An unavailable choice answers a tap with its reason. @param {Choice} choice */
  #press = ({ id, label, refusal }) => ({
    "data-key": label,
    "aria-label": refusal ? `${label}: unavailable` : label,
    onclick: () => (refusal ? refuse(refusal) : this.#move(id)),
  });

  /** @param {Choice} choice */
  #plain(choice) {
    const { colour, picture } = this.#controls.look?.(choice) ?? {};
    return html("button", { ...this.#press(choice), "data-colour": colour }, picture && icon(picture), html("span.label", {}, choice.label));
  }

  /** Where there are several choices, a list picks one. @param {Choice[]} choices @param {number} lowest */
  #numberForm(choices, lowest) {
    const highest = Math.max(...choices.map((choice) => choice.number?.highest ?? 0));
    const list = choices.map(({ id, label }) => html("option", { value: id }, capital(label.split(", ").pop() ?? "")));
    const { id, typed } = this.#entered;
    const doubt = typed !== "" && choices.find((choice) => choice.id === id)?.questions
      ?.find((each) => each.lowest <= Number(typed) && Number(typed) <= each.highest);
    const oninput = (/** @type {Event} */ event) => {
      const entered = new FormData(inputOf(event).form ?? undefined);
      this.#entered = { id: String(entered.get("choice")), typed: String(entered.get("number")) };
      redraw();
    };
    const range = { inputmode: lowest < 0 ? null : "numeric", min: lowest, max: highest };
    return form(`number-${choices[0].id?.split("-")[0]}`, (entered) => this.#move(String(entered.get("choice")), Number(entered.get("number"))),
      html("input.amount", { name: "number", type: "number", ...range, value: choices[0].start, required: true, "aria-label": "Number", oninput }),
      html("select", { name: "choice", hidden: choices.length === 1, "aria-label": "Among them", oninput }, list),
      // Its box must be ticked, which no double tap does.
      html("div", {}, doubt && html("label.notice.tick", { "data-key": `${id} ${typed}` },
        html("input", { type: "checkbox", required: true }),
        `${doubt.text} Tick if that is right.`,
      )),
      html("button.go", {}, "Enter"),
    );
  }

  /** @param {string} fold */
  #open(fold) {
    [this.#fold, this.#entered] = [fold, { typed: "" }];
    settle();
    refuse("");
    const root = document.querySelector("dialog[open]") ?? document;
    /** @type {HTMLElement | null} */ (root.querySelector(".moves input") ?? root.querySelector(".moves .question, .moves button"))?.focus();
  }

  /** @param {string | undefined} id @param {number} [number] */
  async #move(id, number) {
    if (await send({ type: "move", id, version: this.#version, number })) this.#fold = "";
    redraw();
  }
}

/** What each choice costs and can pay, and why the others are unavailable. @param {State} state */
export function explained({ choices, unavailable, table }) {
  const { folds = {} } = controlsOf(table);
  /** Those of one fold that say the same share a line. @param {Choice[]} some */
  const lines = (some) => {
    /** @type {Map<string, {label: string, text?: string}>} */
    const found = new Map();
    for (const { group, side, pile, label, stakes, refusal } of some) {
      const fold = folds[[group, side ?? pile].filter(Boolean).join(" ")]?.[0];
      const key = `${fold ?? label} ${refusal ?? stakes}`;
      found.set(key, { label: found.has(key) && fold ? fold : label, text: refusal ?? stakes });
    }
    return html("dl", {}, [...found.values()].map(({ label, text }) => [html("dt", {}, label), html("dd", {}, text)]));
  };
  return [
    html("h3", {}, "What you can do"),
    choices.length ? lines(choices) : html("p", {}, "Nothing just now."),
    unavailable.length > 0 && html("h3", {}, "What you can't, and why"),
    unavailable.length > 0 && lines(unavailable),
  ];
}

/** For this phone alone. @type {Sheet} */
export function hintSheet({ hint }) {
  return hint && {
    title: "Your hint, best first",
    body: html("dl", {}, hint.map(({ label, text }) => [html("dt", {}, label), html("dd", {}, text)])),
  };
}
