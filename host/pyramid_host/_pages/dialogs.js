// Makes a page's <dialog> work before Safari 15.4 and Firefox 98, which take it for an unknown element.

for (const dialog of document.querySelectorAll("dialog")) {
  if (typeof dialog.showModal === "function") continue;
  const setOpen = (/** @type {boolean} */ open) => {
    dialog.open = open;
    dialog.style.display = open ? "flex" : "none";
  };
  dialog.showModal = () => {
    setOpen(true);
    dialog.querySelector("button")?.focus();
  };
  dialog.close = () => {
    if (!dialog.open) return;
    setOpen(false);
    dialog.dispatchEvent(new Event("close"));
  };
  dialog.addEventListener("submit", (event) => {
    if (event.defaultPrevented) return;
    event.preventDefault();
    dialog.close();
  });
  dialog.setAttribute("role", "dialog");
  dialog.style.cssText = `position: fixed; z-index: 30; inset: 5vh 0 auto; max-width: 94vw; max-height: 90vh;
    flex-direction: column; margin: auto; overflow: auto; box-shadow: 0 0 0 100vmax #000b`;
  setOpen(false);
}
