// "Save my games" and "Load games".

import { element, say } from "./elements.js";

const MOST_BYTES = 20_000_000;
const LINK_KEPT_MS = 60_000;

/** @param {import("./python.js").Pyramid} pyramid */
export function saveFile(pyramid) {
  const now = new Date();
  const day = new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
  const download = `dice-pyramid-${day}.json`;
  const href = URL.createObjectURL(new Blob([pyramid.save_games()], { type: "application/json" }));
  Object.assign(document.createElement("a"), { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), LINK_KEPT_MS);
  say("outcome", `Look for ${download} among your downloads.`);
}

/** @param {File} file */
async function textOf(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const encoding = bytes[0] === 0xff ? "utf-16le" : bytes[0] === 0xfe ? "utf-16be" : "utf-8";
  return new TextDecoder(encoding).decode(bytes);
}

/** Returns what happened, in words. @param {import("./python.js").Pyramid} pyramid @param {File} file */
async function loadFile(pyramid, file) {
  const text = file.size > MOST_BYTES ? "" : await textOf(file).catch(() => "");
  const { refused, added, updated, known } = JSON.parse(pyramid.load_games(text));
  if (refused) return `${file.name} ${refused}. Nothing was changed.`;
  if (!added && !updated) return known ? "All of its games are here already." : "That file has no games in it.";
  return `Games loaded: ${added} new, ${updated} played further, ${known} here already. The menu's Continue has the unfinished ones.`;
}

/** @param {import("./python.js").Pyramid} pyramid @param {() => Promise<void>} run @param {() => void} afterLoading */
export function offerFiles(pyramid, run, afterLoading) {
  const chooser = /** @type {HTMLInputElement} */ (element("file"));
  element("save").onclick = () => {
    saveFile(pyramid);
    run();
  };
  element("load").onclick = () => chooser.click();
  chooser.onchange = async () => {
    const file = chooser.files?.[0];
    if (!file) return;
    say("outcome", "Loading…");
    const outcome = await loadFile(pyramid, file);
    chooser.value = "";
    await run();
    say("outcome", outcome);
    afterLoading();
  };
}
