// The code for phones, and this computer's say over the network.

import { html } from "../../_pages/dom.js";
import { button, send } from "./page.js";
import { opener, question, sendAndBack } from "./sheets.js";

/** @import { Sheet } from "./sheets.js" */
/** @import { State } from "./state.js" */

/** The address changes with the code, so that a new one is fetched afresh. @param {string} url */
export function code(url) {
  const { host, search } = new URL(url);
  return html("img.code", { src: `/qr.svg?${host}-${search.slice(-6)}`, alt: "The QR code for phones" });
}

/** @param {State} state */
export function inviteButton(state) {
  return state.may_invite && button("Invite phones", () => send({ type: "invite" }), "button.go");
}

/** @param {State} state */
export function noNetwork({ network, join }) {
  return network && !join && html("p.notice", {}, "Phones can join once this computer is on Wi-Fi.");
}

/** @type {Sheet} */
export function networkSheet({ join, network }) {
  const renew = () => question("Make a new code?", "Every phone and TV is shut out until it scans or is paired again. Seats are kept.",
    "Yes, everyone scans again", () => sendAndBack({ type: "new-code" }));
  return join && network && {
    title: "Phones and TVs",
    broad: true,
    body: html("div.columns", {},
      code(join.url),
      html("div.network.stacked", {},
        html("p", {}, "On a TV's own browser, open ", html("b", {}, network.tv)),
        !network.reached && html("p", {},
          "If the code opens nothing: put the phone on this computer's Wi-Fi, not a guest network or mobile data, " +
          "switch off any VPN, and let Python through this computer's firewall.",
        ),
        network.others.map(({ address, interface: name }) => button(`Use ${address} (${name})`, () => send({ type: "address", address }))),
        opener("New code", renew),
        html("p.about", {}, join.url),
      ),
    ),
  };
}
