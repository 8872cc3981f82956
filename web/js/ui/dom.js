/** Small typed helpers over the DOM. */

/** An element that index.html is known to have. @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** The first element of a class that the markup is known to have. @param {string} name @param {ParentNode} root */
export const byClass = (name, root) => /** @type {HTMLElement} */ (root.querySelector(`.${name}`));

/** @param {string} selector @param {ParentNode} [root] */
export const all = (selector, root = document) =>
  /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)]);

/** @param {EventTarget | null} target @param {string} selector @returns {HTMLElement | null} */
export const closest = (target, selector) => (target instanceof Element ? target.closest(selector) : null);

/** @param {EventTarget | null} target */
export const isTextField = (target) => closest(target, "textarea, input[type=text]") !== null;
