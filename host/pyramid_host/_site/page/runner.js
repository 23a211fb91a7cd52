// Runs the firmware in short slices, and shows what each drew only once what it saved is stored.

import { ask, warn } from "./elements.js";
import { Displaced } from "./store.js";

const SLICE_MS = 6;
const MOST_PASSES = 400; // of a slice, since a browser may blur its clock

export class Runner {
  /**
   * @param {import("./python.js").Machine} machine @param {import("./store.js").Store} store
   * @param {(view: any) => void} show @param {() => void} saveFile
   */
  constructor(machine, store, show, saveFile) {
    this.machine = machine;
    this.store = store;
    this.show = show;
    this.saveFile = saveFile;
    this.timer = 0;
    /** The last slice, which may still be waiting for the store. */
    this.slice = Promise.resolve();
    this.isQueued = false;
    this.isStopped = false;
    this.playsUnsaved = false;
    /** @type {Map<string, Uint8Array | null>} */
    this.unstored = new Map();
  }

  /** Resolves once all that the firmware has done so far is stored, or the players have chosen to do without. */
  run() {
    if (!this.isQueued) {
      this.isQueued = true;
      this.slice = this.slice.then(() => this.runSlice()).catch((error) => this.fail(error));
    }
    return this.slice;
  }

  async runSlice() {
    this.isQueued = false;
    clearTimeout(this.timer);
    if (this.isStopped) return;
    const { pyramid, changed } = this.machine;
    const endMs = performance.now() + SLICE_MS;
    let restMs;
    let passes = 0;
    do restMs = pyramid.step(performance.now());
    while (!restMs && ++passes < MOST_PASSES && performance.now() < endMs);
    const view = this.machine.takeView();
    if (changed.size) await this.keep();
    if (view && !this.isStopped) this.show(view);
    if (!document.hidden) this.timer = setTimeout(() => this.run(), Math.max(restMs, 0));
  }

  async keep() {
    this.unstored = new Map([...this.unstored, ...this.machine.takeChanges()]);
    for (;;) {
      try {
        await this.store.write(this.unstored);
        this.unstored.clear();
        this.playsUnsaved = false;
        return warn("");
      } catch (error) {
        if (error instanceof Displaced) return this.giveWay();
        if (this.playsUnsaved || !(await this.offerRetry(error))) return;
      }
    }
  }

  /** @param {unknown} error */
  async offerRetry(error) {
    const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
    const title = isFull ? "This device's storage is full" : "This browser refuses to store your games";
    const remedy = isFull ? "Free some space" : "Allow this site to store data, or leave private browsing";
    const words = `New moves will be lost when the page closes. ${remedy}, and try again.`;
    const choice = await ask(title, words, ["Try again", "Save my games", "Play without saving"]);
    if (choice === 0 && !this.store.isRead) location.reload();
    if (choice === 1) this.saveFile();
    if (choice < 2) return true;
    this.playsUnsaved = true;
    warn("Moves are not being saved. Use My games to save them to a file.");
    return false;
  }

  giveWay() {
    this.stop("The pyramid is open in another tab", "Your games went with it. Only one tab plays at a time.", "Play here");
  }

  /** @param {unknown} error */
  fail(error) {
    console.error(error);
    this.stop("The pyramid has stopped", "Every move that it showed is saved.", "Start again");
  }

  /** @param {string} title @param {string} words @param {string} choice */
  stop(title, words, choice) {
    if (this.isStopped) return;
    this.isStopped = true;
    ask(title, words, [choice]).then(() => location.reload());
  }
}
