// Draws the touch board's display and takes touches. Unseen buttons lie over its own, for Tab and screen readers.

/** @typedef {import("./main.js").Order} Order */
/** @typedef {import("./main.js").TouchView} TouchView */

const WIDTH = 240;
const HEIGHT = 320;
const USUAL_BRIGHTNESS = 0.6; // the default setting is shown at the screen's full light
const ANNOUNCE_AFTER_MS = 120;
const PLACES = ["left", "top", "width", "height"];

const template = /** @type {HTMLTemplateElement} */ (document.getElementById("touch-board"));
const board = /** @type {HTMLElement} */ (document.importNode(template.content, true).firstElementChild);
const canvases = [...board.querySelectorAll("canvas")];
const overlay = /** @type {HTMLElement} */ (board.querySelector("#touch-buttons"));
const text = /** @type {HTMLElement} */ (document.getElementById("text"));

let words = "";
let announcement = 0;

/** @param {TouchView} view @param {import("./main.js").Patch} patch */
function paint({ negative, swapped }, [x, y, width, height, bytes]) {
  const picture = new ImageData(width, height);
  const { data } = picture;
  const [red, blue] = swapped ? [2, 0] : [0, 2];
  const flip = negative ? 0xffff : 0;
  for (let from = 0, to = 0; from < bytes.length; from += 2, to += 4) {
    const colour = ((bytes[from] << 8) | bytes[from + 1]) ^ flip;
    data[to + red] = ((colour >> 11) * 1053) >> 7;
    data[to + 1] = (((colour >> 5) & 63) * 259) >> 6;
    data[to + blue] = ((colour & 31) * 1053) >> 7;
    data[to + 3] = 255;
  }
  for (const canvas of canvases) canvas.getContext("2d")?.putImageData(picture, x, y);
}

/** @param {string} base64 */
function decoded(base64) {
  const letters = atob(base64);
  return new Uint8Array(letters.length).map((_, index) => letters.charCodeAt(index));
}

/** A key keeps its element, and so the focus. @param {TouchView["buttons"]} buttons */
function placeButtons(buttons) {
  const before = new Map([...overlay.querySelectorAll("button")].map((button) => [button.dataset.key, button]));
  const firsts = buttons.filter(({ key }, index) => buttons.findIndex((other) => other.key === key) === index);
  const keys = new Set(firsts.map(({ key }) => key));
  for (const [key, button] of before) if (!keys.has(key ?? "")) button.remove();
  firsts.sort((one, other) => one.box[1] - other.box[1] || one.box[0] - other.box[0]);
  firsts.forEach(({ key, label, box }, index) => {
    const button = before.get(key) ?? Object.assign(document.createElement("button"), { type: "button" });
    button.dataset.key = key;
    button.setAttribute("aria-label", label || key);
    PLACES.forEach((name, at) => button.style.setProperty(name, `${(100 * box[at]) / (at % 2 ? HEIGHT : WIDTH)}%`));
    if (overlay.children[index] !== button) overlay.insertBefore(button, overlay.children[index] ?? null);
  });
}

/** @param {TouchView} view */
export function draw(view) {
  if (!board.isConnected) document.querySelector(".device")?.prepend(board);
  if (view.screen) paint(view, [0, 0, WIDTH, HEIGHT, decoded(view.screen)]);
  for (const patch of view.patches ?? []) paint(view, patch);
  const light = Math.sqrt(Math.min(view.brightness / USUAL_BRIGHTNESS, 1));
  for (const canvas of canvases) canvas.style.opacity = String(light);
  placeButtons(view.buttons);
  const latest = view.text.join("\n");
  if (latest === (announcement ? words : text.textContent)) return;
  words = latest;
  clearTimeout(announcement);
  announcement = setTimeout(() => {
    announcement = 0;
    text.textContent = words;
  }, ANNOUNCE_AFTER_MS);
}

/** @param {(order: Order) => void} send */
export function listen(send) {
  /** @type {{ pointer: number, touch: [number, number] } | null} */
  let finger = null;

  function lift() {
    if (finger) send({ touch: finger.touch, down: false, at: performance.now() });
    finger = null;
  }

  for (const canvas of canvases) {
    const screen = /** @type {HTMLElement} */ (canvas.closest(".touch-screen") ?? canvas);
    screen.addEventListener("pointerdown", (event) => {
      if (event.button !== 0 || finger) return;
      const box = canvas.getBoundingClientRect();
      const pixel = (/** @type {number} */ share, /** @type {number} */ size) =>
        Math.min(Math.max(Math.floor(share * size), 0), size - 1);
      const x = pixel((event.clientX - box.left) / box.width, WIDTH);
      const y = pixel((event.clientY - box.top) / box.height, HEIGHT);
      finger = { pointer: event.pointerId, touch: [x, y] };
      screen.setPointerCapture(event.pointerId);
      send({ touch: finger.touch, down: true, at: event.timeStamp });
    });
    screen.addEventListener("contextmenu", (event) => event.preventDefault()); // a long touch is a hold
  }
  overlay.addEventListener("click", (event) => {
    const { key } = /** @type {HTMLElement} */ (event.target).dataset;
    if (event.detail || !key) return; // a screen reader's click comes with no pointer
    for (const down of [true, false]) send({ key, down, at: event.timeStamp });
  });
  for (const end of /** @type {const} */ (["pointerup", "pointercancel"])) {
    addEventListener(end, (event) => event.pointerId === finger?.pointer && lift());
  }
  addEventListener("blur", lift);
}
