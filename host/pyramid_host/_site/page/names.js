// Names are typed on the device's own keyboard, in any script. The pyramid shows their nearest plain letters.

import { dialog, element, open, say } from "./elements.js";
import { download } from "./python.js";

const MOST_LETTERS = 60;
const CLICK_WITHIN_MS = 100;
const TAKEN = "Two players cannot have the same name.";

/** Each character's plain letters, by its code. @type {Promise<string[]>} */
let letters;

/** The name in full and in plain letters, or null if nothing was typed. @param {string} typed */
async function forms(typed) {
  const full = typed.normalize("NFC").replace(/[\p{Cc}\p{Cs}\s]+/gu, " ").trim();
  if (!/[^\p{Cf}\s]/u.test(full)) return null;
  const table = await letters;
  const parts = full.replace(/[\uac00-\ud7a3]/g, (syllable) => syllable.normalize("NFD"));
  const plain = [...parts].map((letter) => table[letter.codePointAt(0) ?? 0] ?? "").join("");
  return [full, plain.replace(/ +/g, " ").trim()];
}

export class Names {
  /** @param {import("./python.js").Pyramid} pyramid @param {() => Promise<void>} run */
  constructor(pyramid, run) {
    this.pyramid = pyramid;
    this.run = run;
    this.isAsked = false;
    this.isTouched = false;
    this.waitsForLift = false;
    this.input = /** @type {HTMLInputElement} */ (element("name"));
    /** @type {(HTMLInputElement | null)[]} */
    this.seats = [];
    // Fetched now, since an update may have taken this version's files away by the time that it is needed.
    letters = download("letters.txt")
      .then((response) => response.text())
      .then((text) => text.split(/\r?\n/))
      .catch(() => Array.from({ length: 128 }, (_, code) => String.fromCharCode(code).toUpperCase().replace(/[^ \w]/, "")));
    const lift = () => {
      this.isTouched = false;
      if (this.waitsForLift && this.isAsked) this.openOnceLifted();
    };
    addEventListener("pointerdown", () => (this.isTouched = true), true);
    addEventListener("click", lift); // only within a tap does an iPhone bring up its keyboard
    for (const end of ["pointerup", "pointercancel"]) addEventListener(end, () => setTimeout(lift, CLICK_WITHIN_MS));
    element("name-form").onsubmit = (event) => this.submit(event, () => this.spell());
    element("players").onsubmit = (event) => this.submit(event, () => this.rename());
    element("no-name").onclick = () => dialog("spelling").close();
    dialog("spelling").onclose = () => {
      if (!this.isAsked) return;
      for (const down of [true, false]) pyramid.order(JSON.stringify({ key: "back", down, at: performance.now() }));
      run();
    };
  }

  /** @param {Event} event @param {() => void} act */
  submit(event, act) {
    event.preventDefault();
    event.stopPropagation();
    act();
  }

  /** @param {boolean} isAsked whether the firmware is waiting for a name to be spelt */
  follow(isAsked) {
    if (isAsked === this.isAsked) return;
    this.isAsked = isAsked;
    if (isAsked) this.openOnceLifted();
    else dialog("spelling").close();
  }

  /** Any sooner, and the tap that asked for it would also land on the dialog. */
  openOnceLifted() {
    this.waitsForLift = this.isTouched;
    if (this.isTouched) return;
    this.input.value = "";
    say("name-outcome", "");
    open("spelling");
    this.input.focus();
  }

  async spell() {
    const name = await forms(this.input.value);
    say("name-outcome", !name ? "Type a name first." : this.pyramid.spell(name[0], name[1]) ? "" : TAKEN);
    this.run();
  }

  /** Fills in the form for the game in hand. */
  listSeats() {
    /** @type {(string | null)[]} */
    const names = JSON.parse(this.pyramid.seated());
    this.seats = names.map((name, seat) => {
      if (name === null) return null;
      const input = Object.assign(document.createElement("input"), { defaultValue: name, maxLength: MOST_LETTERS });
      input.setAttribute("aria-label", `Seat ${seat + 1}`);
      input.onfocus = () => input.select();
      return input;
    });
    element("seats").replaceChildren(...this.seats.flatMap((input) => input ?? []));
    element("players").hidden = !names.length;
    say("names-outcome", "");
  }

  async rename() {
    const names = await Promise.all(this.seats.map((input) => (input && input.value !== input.defaultValue ? forms(input.value) : null)));
    if (!this.pyramid.rename(JSON.stringify(names))) return say("names-outcome", TAKEN);
    await this.run();
    this.listSeats();
    say("names-outcome", "The names are kept.");
  }
}
