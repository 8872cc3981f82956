/** An event's time and key names, corrected where browsers are known to get them wrong. */

const FURTHEST_MS = 5000;

/** An iPad stamps some keys with 0, and a stamp may be by another clock altogether. @param {Event} event */
export function timeOf({ timeStamp }) {
  const now = performance.now();
  return timeStamp > 0 && Math.abs(now - timeStamp) < FURTHEST_MS ? timeStamp : now;
}

/** Older names, which televisions and iPads still use, and the numbers of keys that have no name. @type {Record<string, string>} */
const KEYS = { Esc: "Escape", UIKeyInputEscape: "Escape", GoBack: "Escape", Spacebar: " " };
Object.assign(KEYS, { 13: "Enter", 27: "Escape", 32: " " });
for (const [index, way] of ["Left", "Up", "Right", "Down"].entries()) {
  for (const name of [way, `UIKeyInput${way}Arrow`, 37 + index]) KEYS[name] = `Arrow${way}`;
}

/** Either is empty if it isn't known. A remote or an on-screen keyboard has no `code`. @param {KeyboardEvent} event */
export function namesOf({ code, key, keyCode }) {
  const known = (/** @type {string | undefined} */ name) => (name && name !== "Unidentified" ? name : "");
  const letter = keyCode >= 65 && keyCode <= 90 ? String.fromCharCode(keyCode) : "";
  return { code: known(code), key: known(key) ? (KEYS[key] ?? key) : (KEYS[keyCode] ?? letter) };
}
