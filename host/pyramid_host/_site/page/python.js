// Starts MicroPython with the firmware, and notes which of its files change.

import { randomHex } from "./store.js";

const HEAP_BYTES = 6 << 20;
const STACK_WORDS = 16 << 10;
const FLASH = "/flash/";
const KEPT = "saves/";
const FOLDERS = ["games", "shelves"]; // the store keeps no empty ones

/**
 * The class of that name in browser/pyramid.py.
 * @typedef {object} Pyramid
 * @property {(board: string) => void} switch_on
 * @property {() => void} put_aside
 * @property {() => void} wake
 * @property {(order: string) => void} order
 * @property {(nowMs: number) => number} step
 * @property {() => string} view
 * @property {(full: string, plain: string) => boolean} spell
 * @property {() => string} seated
 * @property {(names: string) => boolean} rename
 * @property {() => string} save_games
 * @property {(text: string) => string} load_games
 */

/** A file of this version of the site. @param {string} name */
const address = (name) => new URL(`../../${name}`, import.meta.url).href;

/** @param {string} name */
export async function download(name) {
  const response = await fetch(address(name));
  if (!response.ok) throw new Error(`${name}: ${response.status}`);
  return response;
}

/** Throws a SyntaxError in a browser that is too old for it. */
export async function loadPython() {
  const [{ loadMicroPython }, firmware] = await Promise.all([
    import(address("micropython.js")),
    download("firmware.bin").then((response) => response.arrayBuffer()),
  ]);
  return loadMicroPython({ romfs: new Uint8Array(firmware), heapsize: HEAP_BYTES, pystack: STACK_WORDS });
}

export class Machine {
  /** @param {any} python @param {import("./store.js").Store} store @param {string} board */
  constructor(python, store, board) {
    this.files = python.FS;
    /** The paths of those that differ from what is stored. @type {Set<string>} */
    this.changed = new Set();
    for (const folder of FOLDERS) this.files.mkdirTree(FLASH + KEPT + folder);
    // This build wraps it in Python that is a hundred times slower, and the fake board's frames need it.
    python.runPython("import sys, ubinascii; sys.modules['binascii'] = ubinascii");
    python.pyimport("os").chdir(FLASH);
    for (const [path, bytes] of store.files) {
      this.files.mkdirTree(FLASH + path.slice(0, path.lastIndexOf("/")));
      this.files.writeFile(FLASH + path, bytes);
    }
    this.watch("write", (stream) => [stream.path]);
    this.watch("unlink", (path) => [path]);
    this.watch("rename", (from, to) => [from, to]);
    /** Of the touch board's display, since the last view. @type {import("../../_simulator/page/main.js").Patch[]} */
    this.patches = [];
    this.lastView = {};
    const takePatch = (/** @type {number[]} */ ...[x, y, width, height, at]) => {
      this.patches.push([x, y, width, height, python._module.HEAPU8.slice(at, at + 2 * width * height)]);
    };
    /** @type {Pyramid} */
    this.pyramid = python.pyimport("pyramid_host._site.browser.pyramid").Pyramid(store.chip, randomHex, takePatch, board);
  }

  /** What the page draws, or null if that has not changed. */
  takeView() {
    const text = this.pyramid.view();
    const patches = this.patches.splice(0);
    if (text) return { ...(this.lastView = JSON.parse(text)), patches };
    return patches.length ? { ...this.lastView, notes: [], patches } : null;
  }

  /** @param {string} call @param {(...given: any[]) => string[]} pathsOf */
  watch(call, pathsOf) {
    const original = this.files[call];
    this.files[call] = (/** @type {any[]} */ ...given) => {
      for (const path of pathsOf(...given)) {
        const within = path.replace(FLASH, "");
        if (within.startsWith(KEPT)) this.changed.add(within);
      }
      return original.apply(this.files, given);
    };
  }

  /** @returns {Map<string, Uint8Array | null>} */
  takeChanges() {
    const paths = [...this.changed];
    this.changed.clear();
    const read = (/** @type {string} */ path) => (this.files.analyzePath(path).exists ? this.files.readFile(path) : null);
    return new Map(paths.map((path) => [path, read(FLASH + path)]));
  }
}
