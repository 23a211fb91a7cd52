// How to play Camel Up.

import { camel, die, finishCard, icon, ticket } from "../../_pages/art.js";
import { html } from "../../_pages/dom.js";

/** @returns {import("../../_pages/lessons.js").Lesson} */
export function lesson() {
  const stack = html("span.stack", {}, camel("yellow"), camel("blue"));
  return {
    land: "desert",
    steps: [
      { picture: [camel("green"), camel("red"), camel("purple")], heading: "Bet on the race",
        text: "No camel is yours. On your turn do one thing: roll, take a ticket, place your tile or lay a finish card. The richest player wins." },
      { picture: [die(2, "blue"), stack], heading: "Roll, for £1",
        text: "A camel runs 1 to 3 spaces with all that ride on it, and lands on top. The top camel leads. Black and white run backwards." },
      { picture: [ticket("red", [5]), ticket("green", [3])], heading: "Take a ticket",
        text: "Five rolls make a leg. Then a ticket pays its number if that camel leads, and £1 if it is second. Any other costs £1." },
      { picture: [icon("cheer"), icon("boo")], heading: "Place your tile",
        text: "Camels that land on it pay you £1. A cheer sends them one space on. A boo sends them one back, to the bottom of the stack." },
      { picture: [finishCard("purple"), finishCard(null), icon("crown")], heading: "Lay a finish card",
        text: "Secretly pick the race's winner or loser. The earliest right cards pay £8, £5, £3, £2, then £1. A wrong one costs £1." },
      { picture: [icon("partner"), camel("red")], heading: "Partners, and the end",
        text: "With six or more, a turn can instead win you a partner, whose best ticket pays you too. The race ends when any camel crosses the line." },
    ],
  };
}
