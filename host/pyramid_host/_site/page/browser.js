// What the site asks of the browser: to keep its files, its games and the screen awake.

import { element, say } from "./elements.js";

const READY = "This page works with no network.";

export async function workOffline() {
  try {
    const { serviceWorker } = navigator;
    const wasReady = Boolean(serviceWorker.controller);
    if (wasReady) say("offline", READY);
    serviceWorker.oncontrollerchange = () =>
      say("offline", wasReady ? `${READY} A new version starts the next time that you open it.` : READY);
    const registration = await serviceWorker.register("worker.js");
    registration.installing?.addEventListener("statechange", () => {
      if (!registration.active && !registration.waiting) say("offline", "The page could not be kept for use with no network. Open it again later.");
    });
    document.addEventListener("visibilitychange", () => document.hidden || registration.update().catch(() => {}));
  } catch {
    if (element("offline").textContent === READY) return;
    say("offline", "Here the page needs a network. To do without, it needs an https address and a window that is not private.");
  }
}

/** Firefox puts the question to the player, so this waits for the first press. */
export async function keepStorage() {
  const isKept = await /** @type {any} */ (navigator).storage?.persist?.().catch(() => false);
  const risk = "It may clear them if they lie unused or space runs short, so install the page or save them to a file.";
  say("keeping", `Every move is stored in this browser. ${isKept ? "It has agreed to keep them." : risk}`);
}

const { wakeLock } = /** @type {any} */ (navigator);
/** @type {Promise<WakeLockSentinel | null> | null} */
let lock = null;

element("sleeps").hidden = Boolean(wakeLock);

/** The browser lets go whenever the page is hidden, and may refuse until there has been a touch. @param {boolean} wanted */
export function keepAwake(wanted) {
  if (!wanted) {
    lock?.then((held) => held?.release());
    lock = null;
  } else if (wakeLock && !lock && !document.hidden) {
    const forget = () => {
      if (lock === asked) lock = null;
      return null;
    };
    /** @type {Promise<WakeLockSentinel | null>} */
    const asked = wakeLock.request("screen").then((/** @type {WakeLockSentinel} */ held) => Object.assign(held, { onrelease: forget }), forget);
    lock = asked;
  }
}
