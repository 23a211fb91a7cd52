// Stops the page's clock. `pass(ms)` moves it on, running each timer and letting whatever that stores finish.
(() => {
  const timers = new Map();
  const { port1, port2 } = new MessageChannel();
  const nextTask = () => new Promise((resolve) => ((port1.onmessage = resolve), port2.postMessage(0)));
  let now = 0;
  let count = 0;
  let storing = 0;
  performance.now = () => now;
  Object.defineProperty(Event.prototype, "timeStamp", { get: () => now, configurable: true });
  window.realTimeout = setTimeout.bind(window);
  window.setTimeout = (action, ms) => (timers.set(++count, [now + Math.max(ms ?? 0, 1), action]), count);
  window.clearTimeout = (id) => timers.delete(id);
  const transaction = IDBDatabase.prototype.transaction;
  IDBDatabase.prototype.transaction = function (...given) {
    const made = transaction.apply(this, given);
    storing++;
    for (const end of ["complete", "abort"]) made.addEventListener(end, () => storing--);
    return made;
  };
  async function settle() {
    for (let turn = 0; turn < 20; turn++) await null;
    while (storing) await new Promise((resolve) => realTimeout(resolve, 1));
  }
  window.pass = async (ms) => {
    const end = now + ms;
    for (;;) {
      await settle();
      const [id, [at, action] = []] = [...timers].sort((one, other) => one[1][0] - other[1][0])[0] ?? [];
      if (!(at <= end)) break;
      timers.delete(id);
      now = at;
      action();
    }
    now = end;
    await nextTask();
  };
  window.hold = async (key, ms) => {
    const code = /\d/.test(key) ? `Digit${key}` : key;
    for (const [type, wait] of [["keydown", ms], ["keyup", 80]]) {
      document.body.dispatchEvent(new KeyboardEvent(type, { key, code, bubbles: true }));
      await pass(wait);
    }
  };
})();
