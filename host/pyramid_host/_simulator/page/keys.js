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

const held = new Map(); // the device key that each pointer or keyboard key is holding

// Whether a key press is meant for the page and not for the browser or the help.
export function isShortcut(event) {
  return !(event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]"));
}

function deviceKey(event) {
  // The help's button keeps the focus for a frame after it has closed.
  const focused = event.target.closest("button:not(dialog button)");
  if (focused && (event.key === " " || event.key === "Enter")) return focused.dataset.key;
  // The top row goes by position, since some keyboards need Shift for its digits.
  const digit = /^Digit([1-8])$/.exec(event.code) ?? /^([1-8])$/.exec(event.key);
  return digit ? digit[1] : SHORTCUTS[event.key.toLowerCase()];
}

export function listen(buttons, move) {
  const isHeld = (key) => [...held.values()].includes(key);

  function press(holder, key) {
    if (held.has(holder)) return;
    if (!isHeld(key)) move(key, true);
    held.set(holder, key);
  }

  function release(holder) {
    const key = held.get(holder);
    if (held.delete(holder) && !isHeld(key)) move(key, false);
  }

  for (const button of buttons) {
    button.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      button.setPointerCapture(event.pointerId);
      press(event.pointerId, button.dataset.key);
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
    if (!event.target.closest("button") || event.target.closest("dialog")) return;
    event.preventDefault();
    document.activeElement.blur();
  });
  addEventListener("pointerup", (event) => release(event.pointerId));
  addEventListener("pointercancel", (event) => release(event.pointerId));
  addEventListener("keydown", (event) => {
    const key = isShortcut(event) && deviceKey(event);
    if (!key) return;
    event.preventDefault();
    if (!event.repeat) press(event.code, key);
  });
  addEventListener("keyup", (event) => {
    if (held.has(event.code)) event.preventDefault();
    release(event.code);
  });
  addEventListener("blur", () => [...held.keys()].forEach(release));
}
