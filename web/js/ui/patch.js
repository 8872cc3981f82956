/**
 * Makes the DOM match a tree from Python, writing only what differs, so focus and scrolling survive.
 * A string is always a text node: nothing here parses markup.
 */

/** @typedef {string | [tag: string, attributes: Record<string, string>, ...children: any[]]} Tree */

const SVG = "http://www.w3.org/2000/svg";

// A browser's translator rewrites words in place. So words are compared with what was last written, not with
// the DOM, or each patch would turn them back into English.
/** @type {WeakMap<Element, Tree[]>} */
const writtenChildren = new WeakMap();
/** @type {WeakMap<Element, Record<string, string>>} */
const writtenAttributes = new WeakMap();
const WORDED_ATTRIBUTES = ["aria-label", "placeholder", "title"];

/** @param {Element} parent @param {Tree[]} trees */
export function patchChildren(parent, trees) {
  const before = writtenChildren.get(parent) ?? [];
  writtenChildren.set(parent, trees);
  // A translator may reorder the parts of a sentence.
  const isSentence =
    trees.some((tree) => typeof tree === "string") && !parent.querySelector("[data-control]");
  if (isSentence && JSON.stringify(trees) === JSON.stringify(before)) return;
  trees.forEach((tree, index) => {
    const old = parent.childNodes[index];
    if (tree === before[index] && ["#text", "FONT"].includes(old?.nodeName)) return;
    const node = old && isReusable(old, tree) ? old : create(parent, tree);
    if (typeof tree !== "string") patchElement(/** @type {HTMLElement} */ (node), tree);
    else if (node.nodeValue !== tree) node.nodeValue = tree;
    if (!old) parent.append(node);
    else if (node !== old) old.replaceWith(node);
  });
  while (parent.childNodes.length > trees.length) parent.lastChild?.remove();
}

/** @param {Node} node @param {Tree} tree */
function isReusable(node, tree) {
  if (typeof tree === "string") return node instanceof Text;
  return node instanceof Element && node.localName === tree[0] && node.id === (tree[1].id ?? "");
}

/** @param {Element} parent @param {Tree} tree */
function create(parent, tree) {
  if (typeof tree === "string") return new Text();
  const isSvg = tree[0] === "svg" || parent.namespaceURI === SVG;
  return isSvg ? document.createElementNS(SVG, tree[0]) : document.createElement(tree[0]);
}

/** @param {HTMLElement} element @param {Exclude<Tree, string>} tree */
function patchElement(element, [, attributes, ...children]) {
  const valueChanged = element.getAttribute("value") !== attributes.value;
  const before = writtenAttributes.get(element) ?? {};
  writtenAttributes.set(element, attributes);
  for (const name of element.getAttributeNames()) {
    if (!(name in attributes) && name !== "style") element.removeAttribute(name);
  }
  for (const name in before) {
    if (name.startsWith("--") && !(name in attributes)) element.style.removeProperty(name);
  }
  for (const [name, value] of Object.entries(attributes)) {
    if (value === before[name] && WORDED_ATTRIBUTES.includes(name)) continue;
    // The page's policy forbids style attributes, but not setting a property.
    if (name.startsWith("--")) element.style.setProperty(name, value);
    else if (element.getAttribute(name) !== value) element.setAttribute(name, value);
  }
  if (element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement) {
    // What is being typed is left alone, unless Python has something new to say.
    const stale = element.value !== attributes.value && (valueChanged || element !== document.activeElement);
    if (stale) element.value = attributes.value;
  }
  // A custom element makes its own children.
  if (!element.localName.includes("-")) patchChildren(element, children);
}
