// Evaluated in a page: a line for each text or button that is too small, out of its box or on top of another.
({ smallestText, smallestArtText, smallestButton, scrolls }) => {
  const flaws = [];
  const page = document.documentElement;
  const root = document.querySelector("dialog[open]") ?? document.querySelector("main");
  if (page.scrollWidth > page.clientWidth) flaws.push("the page scrolls sideways");
  if (!scrolls && page.scrollHeight > innerHeight) flaws.push("the page scrolls");

  const boxes = [];
  const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const text = texts.currentNode, element = text.parentElement, words = text.data.trim().slice(0, 30);
    if (!words || element.closest(".spoken, option") || !element.checkVisibility({ opacityProperty: true })) continue;
    if (element.getBoundingClientRect().height <= 1) continue; // for screen readers
    const line = element.closest(".story li");
    if (line?.previousSibling && line.offsetLeft > line.parentElement.firstChild.offsetLeft) continue; // dropped whole
    const isArt = element instanceof SVGElement;
    const size = parseFloat(getComputedStyle(element).fontSize) * (isArt ? element.getScreenCTM().a : 1);
    if (size < (isArt ? smallestArtText : smallestText)) flaws.push(`"${words}" is ${size.toFixed(1)} pixels`);

    const range = document.createRange();
    range.selectNode(text);
    const cutBy = [element, element.closest(".story li > span, .last")].filter((each) => each && getComputedStyle(each).overflowX === "hidden");
    if (element.matches(".name") && element.clientWidth < Math.min(element.scrollWidth, 2.5 * size)) flaws.push(`"${words}" is cut to nothing`);
    for (const { left, right, top, bottom } of range.getClientRects()) {
      const middle = (top + bottom) / 2;
      const ink = { left, right, top: middle - 0.36 * size, bottom: middle + 0.36 * size, words, text, layer: element.closest(".scroller") };
      for (const cut of cutBy.map((each) => each.getBoundingClientRect())) {
        ink.left = Math.max(ink.left, cut.left);
        ink.right = middle > cut.bottom ? ink.left : Math.min(ink.right, cut.right);
      }
      if (ink.right <= ink.left) continue;
      const box = element.closest("button, .gone, .player, .thrown p, .panel, .party li, .ranks li, .lesson li, .way-in, .scene, .sheet, dialog, body").getBoundingClientRect();
      if (ink.left < box.left - 1 || ink.right > box.right + 1 || ink.top < box.top - 1 || ink.bottom > box.bottom + 1) {
        flaws.push(`"${words}" is out of its box`);
      }
      if (!element.closest("#trouble, #banner")) boxes.push(ink);
    }
  }
  const overlap = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
  boxes.forEach((a, index) => {
    for (const b of boxes.slice(index + 1)) if (a.text !== b.text && a.layer === b.layer && overlap(a, b)) flaws.push(`"${a.words}" is on "${b.words}"`);
  });

  for (const part of root.querySelectorAll(".panel, .player, .details > *, .thrown, .piece, .party li, .way-in > *")) {
    const [inner, outer] = [part, part.parentElement.closest(".player, .panel, .scene, .board, body")].map((each) => each.getBoundingClientRect());
    if (inner.left < outer.left - 1 || inner.right > outer.right + 5 || inner.top < outer.top - 2 || inner.bottom > outer.bottom + 2) {
      flaws.push(`${part.className} is out of its box`);
    }
  }
  for (const button of root.querySelectorAll("button, input, select:not([hidden])")) {
    const { width, height, bottom } = (button.closest(".tick") ?? button).getBoundingClientRect();
    if (Math.min(width, height) < smallestButton) flaws.push(`the button "${button.textContent}" is too small`);
    if (button.closest("main .moves") && bottom + scrollY > innerHeight) flaws.push(`the button "${button.textContent}" needs a scroll`);
  }
  return flaws;
}
