/** Raw pointer events from the stage, and which on-screen button each finger is on. */

import { all, byId, closest, isTextField } from "../ui/dom.js";
import { setPointing } from "../ui/look.js";
import { isShield, underShields } from "./shields.js";

/** @param {import("../python.js").Link} link */
export function listenToPointers(link) {
  const stage = byId("stage");
  /** @type {Set<number>} */
  const strokes = new Set();
  /** @type {Map<number, string>} */
  const buttons = new Map();
  // Pause acts as the finger lands, and the click that follows would hit whatever the next screen has there.
  let clickIsSpent = false;
  let hasBeenTouched = false;

  /** @param {string} phase @param {PointerEvent} event */
  const stroke = (phase, { pointerId, pointerType, clientX, clientY, timeStamp }) =>
    link.sendNow("pointer", phase, pointerId, pointerType === "mouse", clientX, clientY, timeStamp);

  /** @param {PointerEvent} event @param {EventTarget | null} under */
  function touchButton({ pointerId, timeStamp }, under) {
    const action = closest(under, "[data-action]")?.dataset.action;
    if (!action || buttons.get(pointerId) === action) return;
    buttons.set(pointerId, action);
    clickIsSpent = true;
    link.sendNow("thumb", pointerId, action, timeStamp);
  }

  /** @param {string} phase @param {PointerEvent} event */
  function lift(phase, event) {
    if (strokes.delete(event.pointerId)) stroke(phase, event);
    if (buttons.delete(event.pointerId)) link.sendNow("thumb", event.pointerId, "", event.timeStamp);
  }

  addEventListener("pointerdown", (event) => {
    clickIsSpent = false;
    if (document.documentElement.dataset.pointing !== "yes") link.sendNow("pointing");
    setPointing(true);
    if (event.button === 0) touchButton(event, event.target);
    if (event.pointerType === "touch" && !hasBeenTouched) {
      hasBeenTouched = true;
      link.send("touched");
    }
  });
  addEventListener("pointerdown", (event) => {
    const isTail = isShield(event.target);
    const under = isTail ? underShields(event.clientX, event.clientY) : event.target;
    if (event.button !== 0 || !closest(under, "#stage") || closest(under, "button")) return;
    if (isTextField(document.activeElement)) /** @type {HTMLElement} */ (document.activeElement).blur();
    strokes.add(event.pointerId);
    stroke(isTail ? "tail" : "down", event);
  });
  addEventListener("pointermove", (event) => {
    if (buttons.has(event.pointerId))
      touchButton(event, document.elementFromPoint(event.clientX, event.clientY));
    if (!strokes.has(event.pointerId)) return;
    const samples = event.getCoalescedEvents?.() ?? [];
    for (const sample of samples.length ? samples : [event]) stroke("move", sample);
  });
  addEventListener("pointerup", (event) => lift("up", event));
  addEventListener("pointercancel", (event) => lift("cancel", event));

  /** @param {MouseEvent} event */
  function click(event) {
    const action = closest(event.target, "[data-action]")?.dataset.action;
    if (event.detail && clickIsSpent) event.stopPropagation();
    // A key, a screen reader or a switch clicks a button without ever pointing at it.
    else if (action && !event.detail)
      for (const each of [action, ""]) link.sendNow("thumb", -1, each, event.timeStamp);
  }
  addEventListener("click", click, { capture: true });
  addEventListener("mousedown", (event) => clickIsSpent && event.preventDefault()); // it would take the focus

  // Whoever zoomed in on a menu has to be able to zoom out again in a game.
  const isZoomed = () => (visualViewport?.scale ?? 1) > 1.01;
  visualViewport?.addEventListener("resize", () => byId("app").classList.toggle("zoomed", isZoomed()));

  for (const surface of [stage, byId("thumbs")]) {
    surface.addEventListener("contextmenu", (event) => event.preventDefault());
    // iOS zooms on a double tap and shows a loupe on a long press, whatever touch-action says.
    const own = (/** @type {TouchEvent} */ event) => {
      if (event.cancelable && !isZoomed() && !closest(event.target, "[data-control]")) event.preventDefault();
    };
    surface.addEventListener("touchstart", own, { passive: false });
  }
}

/** @param {string[]} actions those whose buttons are down */
export function showPressed(actions) {
  for (const button of all("#thumbs [data-action]")) {
    button.classList.toggle("down", actions.includes(button.dataset.action ?? ""));
  }
}
