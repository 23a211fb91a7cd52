// Draws what the device shows.

const SPACES = 16;
const ROWS = 8;
const ROW_KEYS = 8;
const OLED_WIDTH = 128;
const OLED_HEIGHT = 64;
const DARK = "#000000";
const ANNOUNCE_AFTER_MS = 120; // the display changes a line at a time, and a screen reader wants it whole

function fill(id, tag, count, prepare = () => {}) {
  const children = Array.from({ length: count }, () => document.createElement(tag));
  children.forEach((child, index) => prepare(child, index + 1));
  document.getElementById(id).append(...children);
  return children;
}

fill("row", "button", ROW_KEYS, (key, number) => {
  Object.assign(key, { type: "button", className: "key", textContent: number, ariaLabel: `Key ${number}` });
  key.dataset.key = number;
});
const leds = fill("matrix", "span", SPACES * ROWS);
const pips = document.querySelectorAll(".pips i");
const oled = document.getElementById("oled");
const trueOled = document.getElementById("true-oled");

export const keyButtons = document.querySelectorAll("[data-key]");

let shown = { matrix: [], pixels: "" };
let announcement;

function drawOled() {
  const scale = Math.max(2, Math.ceil((oled.clientWidth * devicePixelRatio) / OLED_WIDTH));
  const dot = scale < 5 ? scale : scale - 0.3; // the gaps between pixels show only on a sharp screen
  Object.assign(oled, { width: OLED_WIDTH * scale, height: OLED_HEIGHT * scale });
  const pen = oled.getContext("2d");
  pen.globalAlpha = shown.brightness;
  pen.fillStyle = getComputedStyle(oled).color;
  [...atob(shown.pixels)].forEach((column, index) => {
    const x = index % OLED_WIDTH;
    const top = 8 * Math.floor(index / OLED_WIDTH);
    for (let bit = 0; bit < 8; bit++) {
      if ((column.charCodeAt(0) >> bit) & 1) pen.fillRect(x * scale, (top + bit) * scale, dot, dot);
    }
  });
  Object.assign(trueOled, { width: oled.width, height: oled.height }).getContext("2d").drawImage(oled, 0, 0);
}

new ResizeObserver(drawOled).observe(oled);

export function draw(view) {
  const before = shown;
  shown = view;
  pips.forEach((pip, index) => (pip.style.background = view.pips[index] === DARK ? "" : view.pips[index]));
  view.matrix.forEach((colour, index) => {
    if (colour === before.matrix[index]) return;
    leds[index].classList.toggle("lit", colour !== DARK);
    leds[index].style.setProperty("--light", colour);
  });
  keyButtons.forEach((button) => button.classList.toggle("pressed", view.pressed.includes(button.dataset.key)));
  if (view.pixels !== before.pixels || view.brightness !== before.brightness) {
    drawOled();
    clearTimeout(announcement);
    announcement = setTimeout(() => {
      document.getElementById("text").textContent = view.text.join("\n");
    }, ANNOUNCE_AFTER_MS);
  }
}
