// Bikepacking on a phone: what is done with another rider folds away.

/** @type {Record<string, string>} */
const PICTURES = { stop: "damper", solve: "bike", arrive: "shelter", back: "bike", split: "partner" };

/** @type {import("../../_pages/controls.js").Controls} */
export const controls = {
  folds: {
    rescue: ["Rescue", "bike", "Rescue whom?"],
    pair: ["Ride together", "partner", "Ride with whom?"],
  },
  look: ({ group }) => ({ picture: PICTURES[group] }),
};
