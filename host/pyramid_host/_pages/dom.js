// Builds elements, and brings a page in step with them. A string only ever becomes text, never markup.

/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | Leaf[] | (Leaf | Leaf[])[]} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: Event) => unknown)>} Attributes */

const SVG = "http://www.w3.org/2000/svg";
const HANDLERS = /** @type {const} */ (["onclick", "oninput", "onsubmit"]);

/**
 * @param {string} tag with any classes, as in "li.player.out"
 * @param {Attributes} [attributes] one named like "--height" is a CSS variable, and a function is one of HANDLERS; false and null are left out
 * @param {...Child} children
 */
export function html(tag, attributes = {}, ...children) {
  const [name, ...classes] = tag.split(".");
  return filled(document.createElement(name), classes, attributes, children);
}

/** @param {string} tag @param {Attributes} [attributes] @param {...Child} children */
export function svg(tag, attributes = {}, ...children) {
  const [name, ...classes] = tag.split(".");
  return filled(document.createElementNS(SVG, name), classes, attributes, children);
}

/** Words for a screen reader alone. @param {...Child} words */
export function spoken(...words) {
  return html("span.spoken", {}, ...words);
}

/**
 * Makes `children` the content of `parent`, keeping the elements that are already there, so that a
 * finger, the focus or an animation is not disturbed. One whose `data-key` differs is replaced.
 * @param {Element} parent @param {...Child} children
 */
export function show(parent, ...children) {
  patch(parent, nodesOf(children));
}

/**
 * @template {HTMLElement | SVGElement} E
 * @param {E} element @param {string[]} classes @param {Attributes} attributes @param {Child[]} children
 */
function filled(element, classes, attributes, children) {
  if (classes.length) element.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value === null || value === undefined) continue;
    if (typeof value === "function") Object.assign(element, { [name]: value });
    else if (name.startsWith("--")) element.style.setProperty(name, String(value));
    else element.setAttribute(name, value === true ? "" : String(value));
  }
  element.append(...nodesOf(children));
  return element;
}

/** @param {Child[]} children */
function nodesOf(children) {
  return children
    .flat(3)
    .filter((child) => child !== false && child !== null && child !== undefined && child !== "")
    .map((child) => (child instanceof Node ? child : document.createTextNode(String(child))));
}

/** @param {Element} parent @param {Node[]} wanted */
function patch(parent, wanted) {
  const present = [...parent.childNodes];
  for (const extra of present.slice(wanted.length)) extra.remove();
  wanted.forEach((node, index) => {
    const old = present[index];
    if (!old) parent.append(node);
    else if (old instanceof Text && node instanceof Text) {
      if (old.data !== node.data) old.data = node.data;
    } else if (isStyled(old) && isStyled(node) && identity(old) === identity(node)) {
      copyAttributes(node, old);
      patch(old, [...node.childNodes]);
    } else old.replaceWith(node);
  });
}

/** @param {Node} node */
function isStyled(node) {
  return node instanceof HTMLElement || node instanceof SVGElement;
}

/** @param {HTMLElement | SVGElement} element */
function identity(element) {
  return `${element.tagName} ${element.classList[0]} ${element.dataset.key}`;
}

/** @param {HTMLElement | SVGElement} from @param {HTMLElement | SVGElement} to */
function copyAttributes(from, to) {
  for (const name of HANDLERS) to[name] = /** @type {never} */ (from[name]);
  for (const name of to.getAttributeNames()) if (!from.hasAttribute(name)) to.removeAttribute(name);
  for (const { name, value } of from.attributes) {
    if (to.getAttribute(name) === value) continue;
    if (name === "style") to.style.cssText = value; // the security policy refuses it as an attribute
    else to.setAttribute(name, value);
  }
}
