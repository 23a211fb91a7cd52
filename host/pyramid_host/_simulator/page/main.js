// Joins the page to a device, which is the simulator's or the site's.

import { isShortcut, listen } from "./keys.js";
import { draw, keyButtons } from "./panel.js";
import * as piezo from "./piezo.js";
import { recall, remember } from "./preferences.js";
import * as touch from "./touch.js";

const STATUS = {
  on: "OK opens the menu. Hold Back to undo.",
  off: "The power is off. The game is saved.",
  stopped: "The firmware has stopped. Switch the power off and on again.",
  lost: "The simulator is not running. Start “pyramid sim”, and this page reconnects.",
};

const [power, sound, showHelp, help] = ["power", "sound", "show-help", "help"].map((id) => document.getElementById(id));
let send = () => {};

export function sendTo(device) {
  send = device;
}

function showState(state) {
  if (document.body.dataset.state === state) return;
  document.body.dataset.state = state;
  document.getElementById("status").textContent = STATUS[state];
  power.ariaChecked = state === "on" || state === "stopped";
}

export function show(view) {
  document.body.dataset.board = view.buttons ? "cyd" : "devkit";
  showState(view.state);
  (view.buttons ? touch.draw : draw)(view);
  piezo.play(view.notes);
}

export function showLost() {
  showState("lost");
  piezo.silence();
}

function setSound(on) {
  sound.ariaPressed = on;
  piezo.mute(!on);
}

touch.listen((order) => send(order));
listen(keyButtons, (key, down, at) => {
  send({ key, down, at });
  if (key === "capstone") document.body.classList.add("rolled");
});

power.onclick = () => send({ power: power.ariaChecked !== "true" });
document.getElementById("self-test").onclick = () => send({ self_test: true });
showHelp.onclick = () => {
  showHelp.blur(); // or it would get the focus back afterwards, and take Space from the capstone
  help.showModal();
  help.scrollTop = 0;
};
help.onclick = (event) => {
  if (event.target === help) help.close(); // its contents cover all but the backdrop
};
sound.onclick = () => {
  setSound(sound.ariaPressed !== "true");
  remember("sound", sound.ariaPressed);
};
addEventListener("keydown", (event) => {
  const button = { p: power, m: sound, "?": showHelp }[event.key.toLowerCase()];
  if (isShortcut(event) && !event.repeat) button?.click();
});
for (const gesture of ["pointerdown", "pointerup", "keydown"]) addEventListener(gesture, piezo.wake);
setSound(recall("sound") !== "false");
