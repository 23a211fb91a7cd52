// The artwork. Shapes are drawn here and coloured in board.css, where `data-colour` sets `--paint`.

import { html, spoken, svg } from "./dom.js";

/** The letters of the panel and of records, so that no colour has to be told by eye. @type {Record<string, string>} */
export const LETTERS = {
  red: "R", green: "G", blue: "B", yellow: "Y", purple: "P", black: "K", white: "W", grey: "X",
};

const CAMEL =
  "M14 50C14 41 19 36 27 35C31 22 39 15 49 15C59 15 66 24 70 36C73 43 82 45 85 38C87 32 86 24 87 17" +
  "C88 9 94 6 101 7C106 7 109 10 114 12C119 14 119 23 113 24L102 25C101 32 102 42 98 52C95 60 89 65 81 67" +
  "L80 80L80 91Q86 93 85 97H71L70 82L67 69C56 72 44 72 35 68L29 80L29 91Q35 93 34 97H20L18 79L19 68" +
  "C15 63 14 56 14 50Z";
const FAR_LEGS = "M30 64L39 80L38 91Q43 93 42 96H31L30 80L22 66ZM60 66L61 81L59 96H70Q71 93 67 91L70 66Z";
const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/** Each is a list of shapes on a square of 24, as [class, path]. @type {Record<string, string[][]>} */
const ICONS = {
  pyramid: [["sand", "M12 2L1 20L15 22Z"], ["clay", "M12 2L15 22L23 18Z"]],
  crown: [["gold", "M2 7L7.5 12L12 4L16.5 12L22 7L20 20H4Z"]],
  last: [["clay", "M8 3H16V12H21L12 22L3 12H8Z"]],
  card: [["night", "M5 2H19V22H5Z"], ["gold", "M12 7L16 12L12 17L8 12Z"]],
  cheer: [
    ["water", "M1 20Q12 15 23 20Q12 25 1 20Z"],
    ["clay", "M10 20Q12 14 11 8H13Q15 14 13 20Z"],
    ["leaf", "M12 8Q6 7 3 12Q2 5 9 5Q7 2 4 2Q10 0 12 5Q15 0 20 2Q17 2 15 5Q22 5 21 12Q18 7 12 8Z"],
  ],
  boo: [
    ["clay", "M2 22Q12 17 22 22Z"],
    ["leaf", "M10 20V15Q4 15 4 10V7Q5.5 5 7 7V10Q7 12 10 12V3Q12 0 14 3V9Q17 9 17 7V5Q18.5 3 20 5V7Q20 12 14 12V20Z"],
  ],
  food: [
    ["cream", "M4 11H20V17Q20 21 16 21H8Q4 21 4 17Z"],
    ["cream", "M2 11Q2 9 4 9Q7 6 10.5 6V4H13.5V6Q17 6 20 9Q22 9 22 11Z"],
  ],
  shelter: [["cream", "M12 3L23 21H1Z"], ["night", "M12 11L16 21H8Z"]],
  fun: [["cream", "M8 5L21 2V16A3.5 3 0 1 1 18.5 13.2V7L10.5 9V19A3.5 3 0 1 1 8 16.2Z"]],
  store: [["gold", "M3 10L5 3H19L21 10Q18 13 15 10Q12 13 9 10Q6 13 3 10Z"], ["cream", "M5 12H19V21H5Z"]],
  damper: [
    ["cream", "M6 14A4 4 0 0 1 6 6A6 6 0 0 1 17 6A4 4 0 0 1 18 14Z"],
    ["water", "M7 16Q10 21 7 22Q4 21 7 16ZM12 16Q15 21 12 22Q9 21 12 16ZM17 16Q20 21 17 22Q14 21 17 16Z"],
  ],
  foot: [
    ["clay", "M7 10Q12 7 17 10Q19 14 16 17Q17 23 12 23Q7 23 8 17Q5 14 7 10Z"],
    ["clay", "M5 5a2.3 3 0 1 1 0 .1ZM10.5 3.5a1.6 2.3 0 1 1 0 .1ZM14.5 4.5a1.4 2 0 1 1 0 .1ZM17.7 7a1.2 1.7 0 1 1 0 .1Z"],
  ],
  spoon: [["cream", "M12 1Q17 2 16.5 8Q16 11 13.3 12L14 22Q12 24 10 22L10.7 12Q8 11 7.5 8Q7 2 12 1Z"]],
  bike: [["line", "M1 16a4.3 4.3 0 1 0 0-.1ZM14.4 16a4.3 4.3 0 1 0 0-.1ZM5.3 16L9 9H16.5L12 16ZM12 16L8 6.5M6.5 6.5H10M18.7 16L15.5 5.5H18.5"]],
  phone: [["cream", "M8 1H16Q19 1 19 4V20Q19 23 16 23H8Q5 23 5 20V4Q5 1 8 1Z"], ["water", "M7 4H17V18H7Z"], ["night", "M10 20.5H14"]],
  dropped: [["line", "M8 2H16Q18 2 18 4V20Q18 22 16 22H8Q6 22 6 20V4Q6 2 8 2ZM2 21L22 3"]],
  star: [["gold", "M12 1L15.2 8.4L23 9.1L17 14.3L18.8 22L12 17.9L5.2 22L7 14.3L1 9.1L8.8 8.4Z"]],
  up: [["line", "M12 20V4M5 11L12 4L19 11"]],
  bot: [["line", "M4 8H20V20H4ZM12 8V3M9 12V14M15 12V14M9 17H15"]],
  partner: [["line", "M2 12a6 6 0 1 0 0-.1ZM10 12a6 6 0 1 0 0-.1Z"]],
};

/** @param {string} kind @param {string} d */
export function shape(kind, d) {
  return svg(`path.${kind}`, { d });
}

/** @param {string} name @param {string} [meaning] what a screen reader says for it */
export function icon(name, meaning) {
  const role = meaning ? { role: "img", "aria-label": meaning } : { "aria-hidden": "true" };
  return svg("svg.icon", { viewBox: "0 0 24 24", ...role }, ICONS[name].map(([kind, d]) => shape(kind, d)));
}

/** Racers face the finish, and the two crazy camels the other way. @param {string} colour @param {string} [meaning] */
export function camel(colour, meaning = colour) {
  const crazy = colour === "black" || colour === "white";
  return svg("svg.camel", { viewBox: "0 0 120 100", "data-colour": colour, role: "img", "aria-label": meaning },
    svg("g", { transform: crazy && "matrix(-1 0 0 1 98 0)" },
      shape("tail", "M15 46Q5 50 7 66"),
      shape("far", FAR_LEGS),
      shape("hide", "M90 12L85 2L96 8Z"),
      shape("hide", CAMEL),
      shape("cream", "M31 29Q49 21 67 29L68 60L62 65L55.5 61L49 65L42.5 61L36 65L30 60Z"),
      svg("circle.eye", { cx: 100, cy: 14, r: 3.6 }),
      svg("circle.pupil", { cx: 101, cy: 14, r: 1.9 }),
      shape("smile", "M108 20Q112 21 116 19"),
    ),
    svg("text", { x: 49, y: 56 }, LETTERS[colour]),
  );
}

/**
 * @param {number | string} face pips up to 6, unless it is a string
 * @param {string} colour
 * @param {string} [meaning]
 */
export function die(face, colour, meaning = `${colour} ${face}`) {
  const pips = typeof face === "number" ? PIPS[face - 1] : undefined;
  return svg("svg.die", { viewBox: "0 0 100 100", "data-colour": colour, role: "img", "aria-label": meaning },
    svg("rect.far", { x: 3, y: 8, width: 94, height: 89, rx: 20 }),
    svg("rect.hide", { x: 3, y: 3, width: 94, height: 87, rx: 20 }),
    pips
      ? pips.map((at) => svg("circle", { cx: 26 + (at % 3) * 24, cy: 23.5 + Math.floor(at / 3) * 23, r: 9 }))
      : svg("text", { x: 50, y: 47, "data-long": String(face).length > 2 }, face),
  );
}

/** One colour's tickets. @param {string} colour @param {number[]} values */
export function ticket(colour, values) {
  return html("span.ticket", { "data-colour": colour },
    html("span.stub", { "aria-hidden": "true" }, LETTERS[colour]),
    spoken(`${colour} ticket `),
    html("b", {}, values.join(" ")),
  );
}

/** @param {string | null} colour null for one that lies face down */
export function finishCard(colour) {
  const meaning = colour ? `${colour} card` : "face-down card";
  return html("span.card", { "data-colour": colour, role: "img", "aria-label": meaning }, colour ? LETTERS[colour] : "?");
}

export function confetti() {
  const colours = ["red", "yellow", "green", "white", "blue"];
  return svg("svg.confetti", { viewBox: "0 0 1920 560", preserveAspectRatio: "xMidYMin slice", "aria-hidden": "true" },
    Array.from({ length: 70 }, (_, n) => {
      const transform = `translate(${(n * 811) % 1920} ${170 + ((n * n * 47) % 230)}) rotate(${n * 53})`;
      return svg("rect", { width: 18, height: 9, transform, "data-colour": colours[n % colours.length] });
    }),
  );
}

/** @param {number} x @param {number} y the foot of its trunk @param {number} size */
function pine(x, y, size) {
  const tier = (/** @type {number} */ n) => `M${x} ${y - size * (1 - n * 0.24)}l${size * (0.16 + n * 0.06)} ${size * (0.36 + n * 0.08)}h${-size * (0.32 + n * 0.12)}Z`;
  return [0, 1, 2].map(tier).join("");
}

/** @param {number} count @param {number} y @param {number} size */
function pines(count, y, size) {
  const trees = Array.from({ length: count + 1 }, (_, n) => pine((n * 1920) / count + ((n * 37) % 41), y, size * (0.7 + ((n * 7) % 5) / 10)));
  return `${trees.join("")}M0 ${y - 2}H1920V560H0Z`;
}

/** From the back to the front, as [colour, path] on 1920 by 560. @type {Record<string, () => string[][]>} */
const LANDS = {
  desert: () => [
    ["#ffe9b0", "M330 330a78 78 0 1 1 0 .1Z"],
    ["#e9b47c", "M1010 400L1215 190L1300 400ZM1330 400L1455 268L1510 400ZM850 400L935 312L975 400Z"],
    ["#c48662", "M1215 190L1420 400H1300ZM1455 268L1585 400H1510ZM935 312L1020 400H975Z"],
    ["#edc48c", "M0 360Q220 310 480 362T1000 378T1500 372T1920 340V560H0Z"],
    ["#f5d9a4", "M0 430Q300 372 640 418T1300 420T1920 410V560H0Z"],
  ],
  forest: () => [
    ["#2d4f6b", "M0 430L210 300L400 400L690 250L960 410L1240 280L1500 400L1740 290L1920 390V560H0Z"],
    ["#1d4450", pines(30, 520, 150)],
    ["#12302f", pines(17, 556, 170)],
  ],
  hills: () => [
    ["#3f5287", "M0 440L250 280L420 390L720 240L1010 420L1290 270L1520 390L1730 290L1920 400V560H0Z"],
    ["#62739f", "M720 240L790 283L745 276L722 296L692 276L640 280ZM1290 270L1352 302L1310 300L1288 316L1264 298L1226 304Z"],
    ["#2f6a5c", "M0 450Q300 390 640 450T1300 450T1920 430V560H0Z"],
    ["#1c4a40", pines(13, 548, 110)],
  ],
  felt: () => [],
};

/** @param {string} land */
export function backdrop(land) {
  return svg("svg.backdrop", { viewBox: "0 0 1920 560", preserveAspectRatio: "xMidYMax slice", "aria-hidden": "true" },
    LANDS[land]().map(([fill, d]) => svg("path", { fill, d })),
  );
}
