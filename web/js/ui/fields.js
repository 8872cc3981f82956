/** Tells Python what is typed and dragged. blockdrop/app/ui/form.py decides when a draft is taken. */

import { use } from "./controls.js";
import { closest } from "./dom.js";

const SLOP_PX = 8;
/** These hold a draft until they are left. Any other box is reported as it is typed in. */
const DRAFTS = "input[type=text], textarea[data-mendable]";

/** @param {import("../python.js").Send} send */
export function listenToFields(send) {
  const holdsBack = watchFingersOnSliders();
  let mouseIsDown = false; // a tap has its mouse events too

  addEventListener("input", ({ target }) => {
    if (!(target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement)) return;
    if (target.matches(DRAFTS)) send("typed", target.id, target.value);
    else if (!holdsBack(target)) use(target, target.value);
  });

  addEventListener("edited", (event) => {
    if (event instanceof CustomEvent && event.target instanceof HTMLElement) use(event.target, event.detail);
  });

  /** @param {HTMLInputElement | HTMLTextAreaElement} field */
  function commit(field) {
    if (send("commit", field.id)) field.value = field.getAttribute("value") ?? "";
  }

  addEventListener("change", ({ target }) => {
    if (!(target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement)) return;
    if (!target.matches(DRAFTS)) return;
    // An error message takes room, and would move what is being clicked from under the pointer.
    if (mouseIsDown) addEventListener("mouseup", () => setTimeout(commit, 0, target), { once: true });
    else commit(target);
  });
  for (const kind of ["mousedown", "mouseup", "keydown"]) {
    addEventListener(kind, () => (mouseIsDown = kind === "mousedown"), { capture: true });
  }
}

/**
 * Browsers move a slider as a finger lands on it, before it is known whether the finger has come to scroll.
 * So the value waits for a tap or a sideways drag. Returns a function that says whether it must.
 */
function watchFingersOnSliders() {
  /** @type {{ slider: HTMLInputElement, down: PointerEvent, scrolls?: boolean, value?: string } | undefined} */
  let touch;

  function letThrough() {
    if (!touch || touch.scrolls) return;
    const { slider, value } = touch;
    touch = undefined;
    if (value !== undefined) use(slider, value);
  }

  addEventListener("pointerdown", (down) => {
    const slider = down.pointerType === "mouse" ? null : closest(down.target, "input[type=range]");
    if (slider instanceof HTMLInputElement) touch = { slider, down };
    else if (down.isPrimary) touch = undefined;
  });
  addEventListener("pointermove", ({ pointerId, clientX, clientY }) => {
    if (touch?.down.pointerId !== pointerId) return;
    const [across, along] = [Math.abs(clientX - touch.down.clientX), Math.abs(clientY - touch.down.clientY)];
    if (along > Math.max(SLOP_PX, across)) touch.scrolls = true;
    else if (across > SLOP_PX) letThrough();
  });
  addEventListener("pointerup", ({ pointerId }) => touch?.down.pointerId === pointerId && letThrough());
  addEventListener("pointercancel", ({ pointerId }) => {
    if (touch?.down.pointerId === pointerId) touch.scrolls = true;
  });
  addEventListener("touchend", ({ touches }) => {
    if (!touches.length) touch = undefined;
  });
  for (const kind of ["touchcancel", "keydown"]) addEventListener(kind, () => (touch = undefined));

  return (/** @type {HTMLElement} */ control) => {
    if (touch?.slider !== control) return false;
    touch.value = touch.slider.value;
    touch.slider.value = touch.slider.defaultValue;
    return true;
  };
}
