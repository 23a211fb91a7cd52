// Any dice on a phone: the dice to hold, and the host's part in beginning and ending.

import { html, spoken } from "../../_pages/dom.js";
import { drawDie } from "./page.js";

/** @type {import("../../_pages/controls.js").Controls<import("./page.js").AnyDice>} */
export const controls = {
  rows: { hold: "Tap a die to hold it" },
  picker: (choices, press, table) => choices[0].group === "hold" && html("div.holds", {}, choices.map((choice) =>
    html("button", { ...press(choice), "aria-label": null, "data-key": null },
      html("div", { "aria-hidden": "true" }, drawDie(table.dice[(choice.value ?? 1) - 1], table)),
      spoken(choice.label),
    ),
  )),
  lacksDice: (table) => table.set_name === null,
  isUsual: ({ label }) => label.startsWith("End the game"),
};
