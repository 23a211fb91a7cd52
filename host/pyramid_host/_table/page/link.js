// A page's socket to the table server. It reopens by itself, also when it has merely gone quiet.

/** @import { Action, Odds, Seat, Table } from "./parts.js" */
/**
 * @typedef {object} Choice
 * @property {string} id
 * @property {string} group
 * @property {string} label
 * @property {string} [colour]
 * @property {number} [value]
 * @property {number} [space]
 * @property {string} [side]
 * @property {string} [pile]
 * @property {string} [kind]
 * @property {{lowest: number, highest: number}} [number]
 * @property {number} [start] what the number's field holds at first
 * @property {string} [stakes] what it costs and can pay
 * @property {string} [question] to ask before it is sent
 * @property {{lowest: number, highest: number, text: string}[]} [questions] likewise, for some numbers
 */
/**
 * @typedef {object} State
 * @property {boolean} connected
 * @property {string} notice
 * @property {string} title
 * @property {number} moves
 * @property {Table | null} table
 * @property {Action[]} story
 * @property {Seat[]} seats
 * @property {Odds | null} odds
 * @property {{url: string} | null} join
 * @property {string | null} review
 * @property {number | null} seat
 * @property {Choice[]} choices
 * @property {string} version
 */

const SIGN_OF_LIFE_MS = 2000;
const LONGEST_SILENCE_MS = 3 * SIGN_OF_LIFE_MS;
const RETRY_MS = 1000;
const NO_ANSWER = "No answer came. See whether it was done.";

export class Link {
  /** The latest, which is kept while the socket is down. @type {State | null} */
  state = null;
  /** @type {"opening" | "open" | "lost"} */
  status = "opening";
  /** @type {WebSocket | null} */
  #socket = null;
  /** For each request, in the order in which they will be answered. @type {((refusal: string) => void)[]} */
  #waiting = [];
  #timer = 0;
  #heardAt = 0;
  #url;
  #changed;

  /** @param {string} path @param {() => void} changed */
  constructor(path, changed) {
    this.#url = `${location.protocol === "https:" ? "wss" : "ws"}://${location.host}${path}`;
    this.#changed = changed;
    // A locked phone's timers stand still, and its socket may have died without a word.
    const wake = () => {
      if (!document.hidden && Date.now() - this.#heardAt > 1.5 * SIGN_OF_LIFE_MS) this.#lose(0);
    };
    document.addEventListener("visibilitychange", wake);
    addEventListener("online", wake);
    this.#open();
  }

  /** Whether what is shown is how the game stands. */
  get live() {
    return this.status === "open" && Boolean(this.state?.connected);
  }

  /** It is never sent twice. @param {object} request @returns {Promise<string>} why it was refused, or "" */
  ask(request) {
    if (this.status !== "open") return Promise.resolve("Out of touch. Try again in a moment.");
    this.#socket?.send(JSON.stringify(request));
    return new Promise((answer) => this.#waiting.push(answer));
  }

  #open() {
    const socket = (this.#socket = new WebSocket(this.#url));
    socket.onmessage = (event) => this.#hear(JSON.parse(event.data));
    socket.onclose = () => this.#lose(RETRY_MS);
    this.#expectMore();
  }

  #expectMore() {
    clearTimeout(this.#timer);
    this.#heardAt = Date.now();
    this.#timer = setTimeout(() => this.#lose(0), LONGEST_SILENCE_MS);
  }

  /** @param {State & {type: string, reason: string}} message */
  #hear(message) {
    this.#expectMore();
    if (message.type === "state") {
      this.state = message;
      this.status = "open";
      this.#changed();
    } else if (message.type === "done" || message.type === "refused") {
      this.#waiting.shift()?.(message.type === "done" ? "" : message.reason);
    }
  }

  /** @param {number} pauseMs before the next try */
  #lose(pauseMs) {
    if (this.#socket) {
      this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
    }
    this.#socket = null;
    this.status = "lost";
    for (const answer of this.#waiting.splice(0)) answer(NO_ANSWER);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#open(), pauseMs);
    this.#changed();
  }
}
