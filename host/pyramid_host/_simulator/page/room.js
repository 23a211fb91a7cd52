// Tells the stylesheet how much room the device and its deck have. Container units would need Chromium 105.

const observer = new ResizeObserver((entries) => {
  for (const { target, contentRect } of entries) {
    const { style } = /** @type {HTMLElement} */ (target);
    style.setProperty("--room-width", `${contentRect.width}px`);
    style.setProperty("--room-height", `${contentRect.height}px`);
  }
});
for (const room of document.querySelectorAll("main, .stage")) observer.observe(room);
