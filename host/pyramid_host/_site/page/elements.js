// The page's elements, and what it says when something is wrong.

/** @param {string} id */
export const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id */
export const dialog = (id) => /** @type {HTMLDialogElement} */ (element(id));

/** @param {string} id @param {string} words */
export function say(id, words) {
  element(id).textContent = words;
}

/** Opens a dialog with no button left focused behind it, where it would take Space from the capstone. @param {string} id */
export function open(id) {
  /** @type {HTMLElement | null} */ (document.activeElement)?.blur();
  if (!dialog(id).open) dialog(id).showModal();
}

/**
 * Stops play until one of the choices is taken. Gives its index.
 * @param {string} title @param {string} words @param {string[]} choices
 * @returns {Promise<number>}
 */
export function ask(title, words, choices) {
  const trouble = dialog("trouble");
  say("trouble-title", title);
  say("trouble-text", words);
  return new Promise((resolve) => {
    const buttons = choices.map((choice, index) => {
      const button = Object.assign(document.createElement("button"), { type: "button", textContent: choice });
      button.classList.toggle("first", index === 0);
      button.onclick = () => {
        trouble.onclose = null;
        trouble.close();
        resolve(index);
      };
      return button;
    });
    element("trouble-choices").replaceChildren(...buttons);
    trouble.onclose = () => open("trouble"); // Esc is no answer
    open("trouble");
  });
}

/** A line that stays under the title, or with no words goes away. @param {string} words */
export function warn(words) {
  document.getElementById("warning")?.remove();
  if (!words) return;
  const line = Object.assign(document.createElement("p"), { id: "warning", textContent: words });
  line.setAttribute("role", "alert");
  element("status").after(line);
}
