/** Keys go to Python by position, with their own times. Those it has no use for move through the menus. */

import { isTextField } from "../ui/dom.js";
import { navigate, useShortcut } from "../ui/focus.js";
import { setPointing } from "../ui/look.js";
import { namesOf, timeOf } from "./events.js";

/** @type {Record<string, string>} */
const ARROWS = { ArrowLeft: "left", ArrowRight: "right", ArrowUp: "up", ArrowDown: "down" };
const LEAVE_FIELD = ["Escape", "ArrowUp", "ArrowDown"];
const INPUT_METHOD = 229;

/** @param {import("../python.js").Link} link @param {(name: string) => void} playSound */
export function listenToKeys(link, playSound) {
  /** The keys that are down, and that the game took. @type {Set<string>} */
  const taken = new Set();
  addEventListener("keydown", (event) => {
    const { code, key } = namesOf(event);
    const { repeat } = event;
    // Safari ends the composition before it sends the key that did so, which only this number then marks.
    const isComposing = event.isComposing || event.keyCode === INPUT_METHOD;
    const isChord =
      (event.ctrlKey || event.metaKey || event.altKey) && !/^(Control|Meta|Alt)/.test(code || key);
    if (!(code || key) || (isTextField(event.target) && (isComposing || !LEAVE_FIELD.includes(key)))) return;
    setPointing(false);
    if (isChord) {
      if (!event.altKey && link.sendNow("chord", code, key, event.shiftKey)) event.preventDefault();
    } else if (link.sendNow("key_down", code, key, repeat, timeOf(event))) {
      taken.add(code || key);
      event.preventDefault();
    } else if (repeat && (key === "Enter" || key === " ")) {
      event.preventDefault(); // still down from the last screen
    } else if (useShortcut(key) || (key in ARROWS && document.querySelector("#panel [data-keys]:focus"))) {
      event.preventDefault();
      if (key in ARROWS) playSound("menu_move");
    } else if (key in ARROWS) {
      event.preventDefault();
      navigate(ARROWS[key]);
      playSound("menu_move");
    }
  });
  addEventListener("keyup", (event) => {
    const { code, key } = namesOf(event);
    if (!(code || key)) return;
    const release = [code, timeOf(event), key];
    const isPutOff = taken.delete(code || key) && link.putOffRelease(...release);
    if (isPutOff || link.sendNow("key_up", ...release)) event.preventDefault();
  });

  // Only some browsers tell what is printed on the keys; elsewhere Python learns it as they are pressed.
  /** @type {any} */ (navigator).keyboard?.getLayoutMap?.().then(
    (/** @type {Map<string, string>} */ layout) => link.send("key_labels", JSON.stringify([...layout])),
    () => {},
  );
}
