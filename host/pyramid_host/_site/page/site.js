// Joins the simulator's page to the firmware running in this browser.

import { sendTo, show } from "../../_simulator/page/main.js";
import { recall, remember } from "../../_simulator/page/preferences.js";
import { keepAwake, keepStorage, workOffline } from "./browser.js";
import { ask, element, open, say } from "./elements.js";
import { offerFiles, saveFile } from "./files.js";
import { Names } from "./names.js";
import { loadPython, Machine } from "./python.js";
import { Runner } from "./runner.js";
import { NAME, Store } from "./store.js";

const PHONE = "(max-width: 599px), (max-height: 599px) and (pointer: coarse)";

let board = recall(`${NAME} board`) ?? (matchMedia(PHONE).matches ? "cyd" : "devkit");

function offerOtherBoard() {
  say("other-board", board === "cyd" ? "Full pyramid" : "Touch board");
}

async function start() {
  const store = new Store();
  // If the store cannot be opened, the first thing to be saved says so.
  const [python] = await Promise.all([loadPython(), store.open().catch(() => {})]);
  const machine = new Machine(python, store, board);
  const { pyramid } = machine;
  const run = () => runner.run();
  const names = new Names(pyramid, run);
  const runner = new Runner(machine, store, showView, () => saveFile(pyramid));
  let isLit = true;

  /** @param {import("../../_simulator/page/main.js").View & { spelling: boolean }} view */
  function showView(view) {
    show(view);
    names.follow(view.spelling);
    if (isLit !== view.brightness > 0) keepAwake((isLit = !isLit));
  }

  sendTo((order) => {
    pyramid.order(JSON.stringify(order));
    run();
  });
  element("other-board").onclick = () => {
    board = board === "cyd" ? "devkit" : "cyd";
    remember(`${NAME} board`, board);
    offerOtherBoard();
    pyramid.switch_on(board);
    run();
  };
  element("show-games").onclick = () => {
    names.listSeats();
    say("outcome", "");
    keepStorage();
    open("games");
  };
  offerFiles(pyramid, run, () => names.listSeats());
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) pyramid.put_aside();
    else pyramid.wake();
    keepAwake(isLit && !runner.isStopped);
    run();
  });
  for (const gesture of ["pointerup", "keydown"]) {
    addEventListener(gesture, keepStorage, { once: true });
    addEventListener(gesture, () => keepAwake(isLit && !runner.isStopped));
  }
  // The store itself refuses a tab that was displaced. This only lets that tab say so at once.
  addEventListener("storage", (event) => event.key === NAME && runner.giveWay());
  if (store.owner === store.tab) remember(NAME, store.tab);
  await run();
  keepAwake(isLit);
  workOffline();
  return python;
}

/** @param {unknown} error */
async function explain(error) {
  console.error(error);
  if (error instanceof SyntaxError || !("WebAssembly" in window)) {
    const needs = "It needs WebAssembly, and Chrome 89, iOS 15, Safari 15, Firefox 91 or newer.";
    await ask("This browser cannot run the pyramid", needs, ["Try again"]);
  } else {
    await ask("The pyramid could not start", "Its first visit needs a network. Any games here are safe.", ["Try again"]);
  }
  location.reload();
}

offerOtherBoard();

/** The interpreter, for the browser's console and for tests. */
export const started = start().catch(explain);
