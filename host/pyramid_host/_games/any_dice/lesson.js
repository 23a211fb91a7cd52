// How to use Any dice.

import { die, icon } from "../../_pages/art.js";

/** @returns {import("../../_pages/lessons.js").Lesson} */
export function lesson() {
  return {
    land: "felt",
    steps: [
      { picture: [die(5, "white"), die("20", "red"), die(3, "yellow")], heading: "Dice for your own game",
        text: "Play by the rules in its box. The host chooses the dice, and the pyramid rolls them for all to see." },
      { picture: [die(6, "yellow"), die(6, "yellow"), die("?", "white")], heading: "Roll and hold",
        text: "Tap Roll. With a score sheet, tap a die to hold it and roll the others again, as often as your game allows." },
      { picture: die("25", "green"), heading: "Score your turn",
        text: "Take the dice's total, type any number, or end your turn with no score. Then the next player is called." },
      { picture: icon("crown"), heading: "Say who won",
        text: "The host ends the game: the best score wins, or they name one winner, a team, everyone or nobody." },
    ],
  };
}
