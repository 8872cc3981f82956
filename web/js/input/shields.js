/**
 * Keeps the taps and clicks that were meant for one screen from acting on the next. When something else
 * comes to lie where they were landing, an unseen shield covers that spot until they stop. The rest of the
 * screen works at once. blockdrop/app/input/carry_over.py does this for keys and pads, with the same times.
 */

import { byId, closest } from "../ui/dom.js";
import { timeOf } from "./events.js";

const DOUBLE_MS = 500;
const BURST_MS = 250;
const DOUBLE_INTO_PLAY_MS = 350;
const SHORTEST_REST_MS = 700;
const LONGEST_REST_MS = 1400;
const REST_BEATS = 1.5;
const MOUSE_REACH_PX = 8;
const FINGER_REACH_PX = 28;
const SPOTS_KEPT = 6;

/** @typedef {{ x: number, y: number, area: DOMRect, control: string, shield?: HTMLElement }} Spot */

/** Where the latest run of presses has landed. @type {Spot[]} */
const spots = [];
let restMs = DOUBLE_MS;
let restIntoPlayMs = DOUBLE_INTO_PLAY_MS;
let restTimer = 0;

/** @param {EventTarget | null} target */
export const isShield = (target) => closest(target, ".shield") !== null;

/** @param {number} x @param {number} y */
export const underShields = (x, y) =>
  document.elementsFromPoint(x, y).find((each) => !isShield(each)) ?? null;

/** The name of the control that a press here would use. It outlives the element. @param {EventTarget | null} target */
function controlAt(target) {
  const control = closest(target, "button, [data-control], summary, #stage");
  return control ? (control.dataset.control ?? control.getAttribute("aria-label") ?? control.localName) : "";
}

/** A thumb lands anywhere on its button, and a stroke anywhere that takes strokes. @param {PointerEvent} event */
function areaOf({ target, clientX, clientY, pointerType }) {
  const reach = pointerType === "mouse" ? MOUSE_REACH_PX : FINGER_REACH_PX;
  const around = new DOMRect(clientX - reach, clientY - reach, 2 * reach, 2 * reach);
  const isStroke = pointerType !== "mouse" && !closest(target, "button, .shield");
  const ground = isStroke && (closest(target, "#app[data-layout=game]") ?? closest(target, "#stage"));
  return (ground || closest(target, ".thumb"))?.getBoundingClientRect() ?? around;
}

/** Over the panel it goes inside it, so that a drag or a wheel still scrolls. @param {Spot} spot */
function cover(spot) {
  if (spot.shield?.isConnected) return;
  const { x, y, area } = spot;
  const parent = closest(underShields(x, y), "#panel") ?? byId("app");
  const { left, top } = parent.getBoundingClientRect();
  spot.shield ??= Object.assign(document.createElement("div"), { className: "shield" });
  Object.assign(spot.shield.style, {
    left: `${area.left - left}px`,
    top: `${area.top - top + parent.scrollTop}px`,
    width: `${area.width}px`,
    height: `${area.height}px`,
  });
  parent.append(spot.shield);
}

function lowerShields() {
  for (const spot of spots.splice(0)) spot.shield?.remove();
}

/** A stray tap there only turns the piece, which is already falling, so those shields come down sooner. */
const coversOnlyTheWell = () =>
  byId("app").dataset.layout === "game" &&
  spots.every(({ x, y, shield }) => shield && closest(underShields(x, y), "#well"));

function awaitRest() {
  clearTimeout(restTimer);
  restTimer = window.setTimeout(lowerShields, coversOnlyTheWell() ? restIntoPlayMs : restMs);
}

/** The page has been redrawn. @param {boolean} isNewScreen */
export function raiseShields(isNewScreen) {
  for (const spot of spots) {
    if (spot.shield || isNewScreen || controlAt(underShields(spot.x, spot.y)) !== spot.control) cover(spot);
  }
  if (isNewScreen && coversOnlyTheWell()) awaitRest();
}

export function listenForLatePresses() {
  let pressedAt = -Infinity;
  let actedAt = -Infinity;
  let isSteering = false;

  /** @param {PointerEvent} event */
  function press(event) {
    if (event.button !== 0) return;
    const { target, clientX: x, clientY: y } = event;
    const timeStamp = timeOf(event);
    const spot = { x, y, area: areaOf(event), control: controlAt(target) };
    const isCovered = spots.some((each) => each.shield);
    const isLate = isCovered && !spot.control; // it is on a shield, or misses both the shields and every control
    // When one of two players pauses, the other is still tapping.
    const endsPlay = !byId("stage").dataset.seating && closest(target, "[data-action=pause]");
    const isInPlay = !(endsPlay || closest(target, "#panel, [data-control]"));
    if (!isLate && (isCovered || !isInPlay)) lowerShields();
    const beat = timeStamp - pressedAt < LONGEST_REST_MS ? timeStamp - pressedAt : 0;
    const runRestMs = Math.min(Math.max(REST_BEATS * beat, SHORTEST_REST_MS), LONGEST_REST_MS);
    if (!isLate) [actedAt, isSteering] = [timeStamp, isInPlay];
    restMs = isSteering ? runRestMs : Math.max(BURST_MS, actedAt + DOUBLE_MS - timeStamp);
    restIntoPlayMs = actedAt + DOUBLE_INTO_PLAY_MS - timeStamp;
    pressedAt = timeStamp;
    clearTimeout(restTimer);
    spots.push(spot);
    if (isLate) cover(spot);
    // Of late presses the oldest spots stay, since one may cover a whole button, or be the other thumb's.
    if (spots.length > SPOTS_KEPT * (isLate ? 2 : 1))
      spots.splice(isLate ? SPOTS_KEPT : 0, 1)[0].shield?.remove();
  }

  addEventListener("pointerdown", press, { capture: true });
  for (const kind of ["pointerup", "pointercancel"]) addEventListener(kind, awaitRest, { capture: true });
  addEventListener("mousedown", (event) => isShield(event.target) && event.preventDefault()); // keeps the focus
}
