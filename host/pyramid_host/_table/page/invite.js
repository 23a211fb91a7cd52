// On the simulator's page: one click opens the network to phones, and the table screen that shows their code.

import { html } from "../../_pages/dom.js";

const ROOM_FOR_IT = "(min-width: 641px)"; // a narrower page has the table screen's own button

// The page asks, and not the link's address, which any other site could lead to.
const invite = html("a", { href: "/table", target: "_blank" }, "Invite phones");
invite.addEventListener("click", () => fetch("/api/send", { method: "POST", body: JSON.stringify({ type: "invite" }) }));
if (matchMedia(ROOM_FOR_IT).matches) document.querySelector('nav a[href="/table"]')?.before(invite);
