// How to play Dirty Filthy Bikepacking.

import { die, icon } from "../../_pages/art.js";

/** @returns {import("../../_pages/lessons.js").Lesson} */
export function lesson() {
  return {
    land: "hills",
    steps: [
      { picture: [icon("bike"), icon("shelter")], heading: "Ride from camp to camp",
        text: "The best stories win, not the fastest bike. The board and cards stay on the table, and your phone rolls and keeps the score." },
      { picture: [die(4, "white"), die(3, "white"), icon("card")], heading: "Roll, ride, draw",
        text: "Ride up to your roll, either way, and draw a card. Keep Stories for points and up to four Resources. Drop Cringe on a rider you pass." },
      { picture: [icon("damper"), icon("spoon")], heading: "Stopped?",
        text: "A STOP card holds you until a Resource or an ability solves it. Each missed turn earns a spoon piece, and four make a spoon." },
      { picture: [icon("bike"), icon("partner"), icon("bike")], heading: "Help each other",
        text: "Reach a stopped rider with what they need, and the card's points are yours. Land on a rider to trade or, with four or more, to pair up." },
      { picture: [icon("shelter"), icon("star")], heading: "Reach camp",
        text: "The first in gets a bonus, and all wait for the last. If nobody can move, the stopped riders draw in turn until someone is freed." },
      { picture: icon("crown"), heading: "Bank your day",
        text: "At each camp and the finish, bank Stories, Situations and spoons, less the Cringe that you hold. The highest total wins." },
    ],
  };
}
