// Camping with Sasquatch on a phone: a player's counts.

/** @type {import("../../_pages/controls.js").Controls} */
export const controls = {
  folds: {
    sets: ["Count my sets", "foot", "How many sets did you collect?"],
    hand: ["Count my hand", "foot", "How many cards do you still hold?"],
  },
};
