// Camper Damper on a phone: each kind of card in its die's colour.

import { KIND_COLOURS } from "./page.js";

/** @type {import("../../_pages/controls.js").Controls} */
export const controls = {
  folds: {
    damper: ["Play a Damper", "damper", "Take which card?"],
    buy: ["Buy", "store", "Buy which Store card?"],
  },
  look: ({ kind }) => ({ colour: kind && KIND_COLOURS[kind], picture: kind }),
};
