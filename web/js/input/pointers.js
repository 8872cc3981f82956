/** Raw pointer events from the stage, and which on-screen button each finger is on. */

import { all, byId, closest, isTextField } from "../ui/dom.js";
import { setPointing } from "../ui/look.js";
import { isZoomed } from "../ui/zoom.js";
import { timeOf } from "./events.js";
import { isShield, underShields } from "./shields.js";

const NEAR_MISS_PX = 20;

/** @param {import("../python.js").Link} link */
export function listenToPointers(link) {
  // A finger stays with the player in whose view it landed, wherever it goes.
  /** Each one's player. @type {Map<number, number>} */
  const strokes = new Map();
  /** @type {Map<number, {action: string, player: number}>} */
  const buttons = new Map();
  // Pause acts as the finger lands, and the click that follows would hit whatever the next screen has there.
  let swallowsClick = false;
  let hasBeenTouched = false;

  /**
   * iOS 18.2 leaves the pointer's id out of a coalesced sample.
   * @param {string} phase @param {PointerEvent} event @param {PointerEvent} sample
   */
  function stroke(phase, event, sample = event) {
    const { pointerId, pointerType } = event;
    const player = strokes.get(pointerId) ?? 0;
    link.sendNow(
      "pointer",
      phase,
      pointerId,
      pointerType === "mouse",
      sample.clientX,
      sample.clientY,
      timeOf(sample),
      player,
    );
  }

  /** @param {PointerEvent} event @param {EventTarget | null} under */
  function touchButton(event, under) {
    const { pointerId } = event;
    const action = closest(under, "[data-action]")?.dataset.action;
    const [player, before] = [playerOf(under), buttons.get(pointerId)];
    if (!action || (before && (before.action === action || before.player !== player))) return;
    buttons.set(pointerId, { action, player });
    swallowsClick = true;
    link.sendNow("thumb", pointerId, action, timeOf(event), player);
  }

  /** @param {string} phase @param {PointerEvent} event */
  function lift(phase, event) {
    if (strokes.has(event.pointerId)) stroke(phase, event);
    strokes.delete(event.pointerId);
    if (buttons.delete(event.pointerId)) link.sendNow("thumb", event.pointerId, "", timeOf(event));
  }

  addEventListener("pointerdown", (event) => {
    swallowsClick = false;
    if (document.documentElement.dataset.pointing !== "yes") link.sendNow("pointing");
    setPointing(true);
    if (event.button === 0) touchButton(event, event.target);
    if (event.pointerType === "touch" && !hasBeenTouched) {
      hasBeenTouched = true;
      link.send("touched");
    }
  });
  addEventListener("pointerdown", (event) => {
    const isLate = isShield(event.target);
    const under = isLate ? underShields(event.clientX, event.clientY) : event.target;
    const isBeside = event.pointerType !== "mouse" && isBesideTheWell(under);
    if (event.button !== 0 || !(isBeside || closest(under, "#stage")) || closest(under, "button")) return;
    if (isTextField(document.activeElement)) /** @type {HTMLElement} */ (document.activeElement).blur();
    strokes.set(event.pointerId, playerAt(event));
    stroke(
      isLate || ((isBeside || !closest(under, ".room")) && isNearButtons(event)) ? "stray" : "down",
      event,
    );
  });
  addEventListener("pointermove", (event) => {
    if (buttons.has(event.pointerId))
      touchButton(event, document.elementFromPoint(event.clientX, event.clientY));
    if (!strokes.has(event.pointerId)) return;
    const samples = event.getCoalescedEvents?.() ?? [];
    for (const sample of samples.length ? samples : [event]) stroke("move", event, sample);
  });
  addEventListener("pointerup", (event) => lift("up", event));
  addEventListener("pointercancel", (event) => lift("cancel", event));

  /** @param {MouseEvent} event */
  function click(event) {
    const action = closest(event.target, "[data-action]")?.dataset.action;
    if (event.detail && swallowsClick) event.stopPropagation();
    // A key, a screen reader or a switch clicks a button without ever pointing at it.
    else if (action && !event.detail)
      for (const each of [action, ""]) link.sendNow("thumb", -1, each, timeOf(event), playerOf(event.target));
  }
  addEventListener("click", click, { capture: true });
  addEventListener("mousedown", (event) => swallowsClick && event.preventDefault()); // it would take the focus

  const isForThumbs = (/** @type {Event} */ { target }) =>
    closest(target, "#stage, #thumbs") !== null || isBesideTheWell(target);
  addEventListener("contextmenu", (event) => isForThumbs(event) && event.preventDefault());
  // iOS zooms on a double tap and shows a loupe on a long press, whatever touch-action says. But whoever
  // is still zoomed in has to be able to pinch out again.
  const own = (/** @type {TouchEvent} */ event) => {
    const isOurs = isForThumbs(event) && !closest(event.target, "[data-control]");
    if (isOurs && event.cancelable && !isZoomed()) event.preventDefault();
  };
  addEventListener("touchstart", own, { passive: false });
}

/** Each player has a large view. @param {EventTarget | null} target */
function playerOf(target) {
  const view = closest(target, ".large-view");
  return view ? all(".large-view").indexOf(view) : 0;
}

/** Whose view is nearest. @param {PointerEvent} event */
function playerAt({ clientX, clientY }) {
  if (!byId("stage").dataset.seating) return 0;
  const distances = all(".large-view").map((view) => {
    const { x, y, width, height } = view.getBoundingClientRect();
    return Math.hypot(clientX - x - width / 2, clientY - y - height / 2);
  });
  return distances.indexOf(Math.min(...distances));
}

/** Whatever room the stage, the buttons and a tool's panel leave. @param {EventTarget | null} target */
function isBesideTheWell(target) {
  const [app, panel] = [byId("app"), byId("panel")];
  if (app.hidden || app.dataset.layout === "page") return false;
  if (target === panel) return app.dataset.layout === "tool" && panel.scrollHeight <= panel.clientHeight;
  return target instanceof Node && target.contains(app);
}

/** @param {PointerEvent} event */
function isNearButtons({ clientX: x, clientY: y }) {
  return all(".cluster").some((cluster) => {
    const { left, right, top, bottom } = cluster.getBoundingClientRect();
    return Math.max(left - x, x - right, top - y, y - bottom) < NEAR_MISS_PX;
  });
}

/** @type {import("../messages.js").Messages["pressed"]} */
export function showPressed(holds) {
  for (const button of all(".thumb")) {
    const isDown = holds.some(
      ([player, action]) => action === button.dataset.action && player === playerOf(button),
    );
    button.classList.toggle("down", isDown);
  }
}
