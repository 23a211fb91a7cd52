// A page's link to the server: a WebSocket, or plain requests where a socket does not work.
// It reopens by itself, also when it has merely gone quiet.

/** @import { Answer, State } from "./state.js" */
/** @typedef {State & Answer & {type: string, tag?: string}} Message */
/** @typedef {{send: (text: string) => void, close: () => void}} Channel */

const SIGN_OF_LIFE_MS = 2000;
const LONGEST_SILENCE_MS = 3 * SIGN_OF_LIFE_MS;
const OPENING_MS = 2500; // for a socket's first message: in some browsers it neither comes nor fails
const MOST_SILENT_SOCKETS = 2;
const RETRY_MS = 1000;
const FORBIDDEN = 403;
const NO_ANSWER = "No answer came. See whether it was done.";

/** @param {string} query @param {(message: Message) => void} hear @param {() => void} fail @returns {Channel} */
function bySocket(query, hear, fail) {
  const socket = new WebSocket(`${location.protocol === "https:" ? "wss" : "ws"}://${location.host}/ws${query}`);
  socket.onmessage = (event) => hear(JSON.parse(event.data));
  socket.onclose = fail;
  return {
    send: (text) => socket.send(text),
    close() {
      socket.onmessage = socket.onclose = null;
      socket.close();
    },
  };
}

/**
 * One request at a time, so that states and answers come in order. A message cuts a poll short.
 * @param {string} query @param {(message: Message) => void} hear @param {(status?: number) => void} fail
 * @returns {Channel}
 */
function byRequests(query, hear, fail) {
  /** @type {string[]} */
  const unsent = [];
  let seen = "";
  let open = true;
  let polling = false;
  let request = new AbortController();

  async function run() {
    while (open) {
      const body = unsent.shift();
      const { signal } = (request = new AbortController());
      polling = body === undefined;
      try {
        const response = await (polling
          ? fetch(`/api/poll${query || "?"}&seen=${seen}`, { signal })
          : fetch(`/api/send${query}`, { method: "POST", body, signal }));
        if (!response.ok) return fail(response.status);
        for (const message of /** @type {Message[]} */ (await response.json())) {
          seen = message.tag ?? seen;
          if (open) hear(message);
        }
      } catch {
        if (!signal.aborted) return fail();
      }
    }
  }

  run();
  return {
    send(text) {
      unsent.push(text);
      if (polling) request.abort();
    },
    close() {
      open = false;
      request.abort();
    },
  };
}

export class Link {
  /** The latest, which is kept while the link is down. @type {State | null} */
  state = null;
  /** It is "barred" once the code has changed. @type {"opening" | "open" | "lost" | "barred"} */
  status = "opening";
  /** @type {Channel | null} */
  #channel = null;
  /** For each request, in the order in which they will be answered. @type {((answer: Answer) => void)[]} */
  #waiting = [];
  #timer = 0;
  #heardAt = 0;
  #silences = 0;
  #query;
  #changed;

  /** @param {string} query @param {() => void} changed */
  constructor(query, changed) {
    this.#query = query;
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

  /** It is never sent twice. @param {object} request @returns {Promise<Answer>} */
  ask(request) {
    if (this.status !== "open") return Promise.resolve({ reason: "Out of touch. Try again in a moment." });
    this.#channel?.send(JSON.stringify(request));
    return new Promise((answer) => this.#waiting.push(answer));
  }

  #open() {
    if (this.#silences >= MOST_SILENT_SOCKETS) return this.#poll();
    let heard = false;
    const hear = (/** @type {Message} */ message) => {
      heard = true;
      this.#hear(message);
    };
    this.#heardAt = Date.now();
    this.#after(OPENING_MS, () => this.#poll());
    try {
      this.#channel = bySocket(this.#query, hear, () => (heard ? this.#lose(RETRY_MS) : this.#poll()));
    } catch {
      this.#poll(); // the browser forbids sockets
    }
  }

  #poll() {
    this.#channel?.close();
    this.#channel = byRequests(this.#query, (message) => this.#hear(message), (status) => this.#lose(RETRY_MS, status));
    this.#expectMore();
  }

  /** @param {number} delayMs @param {() => void} act */
  #after(delayMs, act) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(act, delayMs);
  }

  #expectMore() {
    this.#heardAt = Date.now();
    this.#after(LONGEST_SILENCE_MS, () => {
      if (!document.hidden) this.#silences += 1;
      this.#lose(0);
    });
  }

  /** @param {Message} message */
  #hear(message) {
    this.#expectMore();
    if (message.type === "state") {
      this.state = message;
      this.status = "open";
      this.#changed();
    } else if (message.type === "done" || message.type === "refused") {
      this.#waiting.shift()?.(message);
    }
  }

  /** @param {number} pauseMs before the next try @param {number} [status] of a request that was refused */
  #lose(pauseMs, status) {
    this.#channel?.close();
    this.#channel = null;
    this.status = status === FORBIDDEN ? "barred" : "lost";
    for (const answer of this.#waiting.splice(0)) answer({ reason: NO_ANSWER });
    this.#after(pauseMs, () => this.#open());
    this.#changed();
  }
}
