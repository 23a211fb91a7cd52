// How to play Camper Damper.

import { die, icon } from "../../_pages/art.js";

/** @returns {import("../../_pages/lessons.js").Lesson} */
export function lesson() {
  return {
    land: "forest",
    steps: [
      { picture: [icon("food"), icon("shelter"), icon("fun")], heading: "Pack first",
        text: "Be the first to collect all the food, shelter and fun that the trip needs. Deal six cards each, and lay the Store cards aside." },
      { picture: [die(2, "blue"), die(1, "green"), die(3, "purple")], heading: "The dice say how much",
        text: "Roll once for everyone: blue is food, green is shelter and purple is fun. With five players a 3 counts as 2." },
      { picture: [icon("card"), icon("shelter")], heading: "Draw one, play one",
        text: "Draw a card, then make one play and tap it on your phone. The usual play is to place a card that you still need." },
      { picture: [icon("damper"), icon("food")], heading: "Play a Damper",
        text: "It takes one card of its kind from someone's collection into yours, if you have room for it." },
      { picture: icon("store"), heading: "Buy from the Store",
        text: "Two Money cards buy a Store card. There is one of each kind, and no Damper can take it." },
      { picture: [icon("card"), icon("partner"), icon("card")], heading: "No play? Pass",
        text: "Put a card under the draw pile. Once that is empty, swap a random card with any player instead, and place it if it fits." },
    ],
  };
}
