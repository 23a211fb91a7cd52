// The table screen between games: a large code, who has joined, and the games.

import { backdrop } from "../../_pages/art.js";
import { html } from "../../_pages/dom.js";
import { named } from "../../_pages/parts.js";
import { betweenGames } from "./host.js";
import { code, inviteButton, networkSheet, noNetwork } from "./network.js";
import { caravan, notice } from "./page.js";
import { partyList } from "./people.js";
import { gameList } from "./setup.js";
import { opener } from "./sheets.js";

/** @import { State } from "./state.js" */

const MOST_IN_LARGE_TYPE = 8;

/** @param {State} state @param {boolean} stuck whether no phone has got through for a long time */
export function lobby(state, stuck) {
  const { party, join, tonight } = state;
  const host = party.find((person) => person.host);
  const leaders = tonight.filter(({ wins }) => wins > 0 && wins === tonight[0].wins);
  return html("div.lobby", { "data-land": "desert", "data-crowded": party.length > MOST_IN_LARGE_TYPE },
    html("div.scene", {},
      backdrop("desert"),
      html("div.way-in", {},
        join ? [code(join.url), html("p", {}, stuck ? "No phone has got through" : "Scan, and type your name")] : [
          html("p", {}, "Play from your phones"),
          state.may_invite && html("small", {}, "This opens the game to phones on your own Wi-Fi that scan its code."),
          inviteButton(state),
          noNetwork(state),
        ],
      ),
      html("div.gathering", {},
        html("p.game", {}, "Dice Pyramid", leaders.length === 1 && [" · ", named(leaders[0].name), " leads tonight"]),
        html("h2.headline", {}, host ? [named(host.name), html("span", {}, " picks the game")] : "Game night"),
        party.length ? partyList(state) : html("p.first", {}, join ? "The first one in is the host." : "Nobody has joined yet."),
        notice(state),
        party.length <= MOST_IN_LARGE_TYPE && caravan(),
      ),
    ),
    gameList(state),
    state.host && html("div.between", {}, betweenGames(state), join && opener(stuck ? "Help with phones" : "Phones and TVs", networkSheet)),
  );
}
