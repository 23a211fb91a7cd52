// Turns the mouse, fingers and the keyboard into presses and releases of the device's keys.

const SHORTCUTS = {
  " ": "capstone",
  arrowleft: "left",
  arrowright: "right",
  enter: "ok",
  escape: "back",
  backspace: "back",
  s: "shake",
};

const SWIPE_PX = 10;
const RESTING_MS = 200; // a finger that has lain still for this long is holding its key

const held = new Map(); // the device key that each pointer or keyboard key is holding
const landed = new Map(); // the fingers that may yet turn out to be swiping

// Whether a key press is meant for the page and not for the browser or the help.
export function isShortcut(event) {
  return !(event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]"));
}

function deviceKey(event) {
  // The help's button keeps the focus for a frame after it has closed.
  const focused = event.target.closest("a, button:not(dialog button)");
  if (focused && (event.key === " " || event.key === "Enter")) return focused.dataset.key;
  // The top row goes by position, since some keyboards need Shift for its digits.
  const digit = /^Digit([1-8])$/.exec(event.code) ?? /^([1-8])$/.exec(event.key);
  return digit ? digit[1] : SHORTCUTS[event.key.toLowerCase()];
}

export function listen(buttons, move) {
  const isHeld = (key) => [...held.values()].includes(key);

  function press(holder, key, at = performance.now()) {
    if (held.has(holder)) return;
    if (!isHeld(key)) move(key, true, at);
    held.set(holder, key);
  }

  // Fingers that landed earlier go first, so that a slap race keeps its order.
  function settle(finger) {
    for (const [holder, { key, at }] of landed) {
      if (!landed.has(finger)) return;
      landed.delete(holder);
      press(holder, key, at);
    }
  }

  function release(holder) {
    landed.delete(holder);
    const key = held.get(holder);
    if (held.delete(holder) && !isHeld(key)) move(key, false, performance.now());
  }

  for (const button of buttons) {
    button.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      button.setPointerCapture(event.pointerId);
      const cannotSwipe = event.pointerType === "mouse" || getComputedStyle(button).touchAction === "none";
      if (cannotSwipe) return press(event.pointerId, button.dataset.key, event.timeStamp);
      const touch = { key: button.dataset.key, x: event.screenX, y: event.screenY, at: event.timeStamp };
      landed.set(event.pointerId, touch);
      setTimeout(() => landed.get(event.pointerId) === touch && settle(event.pointerId), RESTING_MS);
    });
    button.addEventListener("contextmenu", (event) => event.preventDefault()); // a long touch is a hold
    button.addEventListener("click", (event) => {
      if (event.detail) return; // a screen reader's click comes with no pointer
      press(button, button.dataset.key);
      release(button);
    });
  }

  // A clicked button takes no focus, so that Space and Enter go on meaning the capstone and OK.
  addEventListener("mousedown", (event) => {
    if (!event.target.closest("a, button") || event.target.closest("dialog")) return;
    event.preventDefault();
    document.activeElement.blur();
  });
  addEventListener("pointermove", (event) => {
    const touch = landed.get(event.pointerId);
    if (touch && Math.hypot(event.screenX - touch.x, event.screenY - touch.y) > SWIPE_PX) release(event.pointerId);
  });
  addEventListener("pointerup", (event) => {
    settle(event.pointerId);
    release(event.pointerId);
  });
  addEventListener("pointercancel", (event) => release(event.pointerId));
  addEventListener("keydown", (event) => {
    const key = isShortcut(event) && deviceKey(event);
    if (!key) return;
    event.preventDefault();
    if (!event.repeat) press(event.code, key, event.timeStamp);
  });
  addEventListener("keyup", (event) => {
    if (held.has(event.code)) event.preventDefault();
    release(event.code);
  });
  addEventListener("blur", () => [...held.keys(), ...landed.keys()].forEach(release));
}
