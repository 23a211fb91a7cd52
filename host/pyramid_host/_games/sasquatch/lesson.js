// How to play Camping with Sasquatch.

import { die, icon } from "../../_pages/art.js";
import { sasquatch } from "./page.js";

/** @returns {import("../../_pages/lessons.js").Lesson} */
export function lesson() {
  const three = (/** @type {string} */ name) => [icon(name), icon(name), icon(name)];
  return {
    land: "forest",
    steps: [
      { picture: [icon("foot"), sasquatch()], heading: "Collect sets, shed cards",
        text: "Deal seven cards each and turn up three. On your turn draw one card and play two, each on the pile of its category." },
      { picture: three("shelter"), heading: "Three make a set",
        text: "A set is one category, with the pictures all alike or all different. Whoever completes it takes it. A Sasquatch can be any picture." },
      { picture: [sasquatch(), die("1", "orange")], heading: "Or slap a Sasquatch",
        text: "Hit your own key on the pyramid, put the Sasquatch down and call it out. Slaps are on the keys, never on a phone." },
      { picture: [die("2", "cyan"), die("3", "pink"), die("4", "lime")], heading: "Don't be last",
        text: "Everyone else slaps down a card of that category and hits their key. The pyramid names who takes the slapped cards into their hand." },
      { picture: icon("card"), heading: "Roar at one card",
        text: "Down to one card? Roar, or draw two if you are caught. When your hand is empty, tap “I am out of cards”." },
      { picture: icon("crown"), heading: "Count up",
        text: "Going out scores 5. Each card collected scores 1, and each in hand costs 1. A Sasquatch counts double. Most points wins." },
    ],
  };
}
