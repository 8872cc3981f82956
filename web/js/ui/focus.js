/** Moving through a screen by arrow keys or pad: focus goes to the nearest control that way. */

import { step } from "./controls.js";
import { all, byId, closest } from "./dom.js";

/** @type {Record<string, [x: number, y: number]>} */
const DIRECTIONS = { left: [-1, 0], right: [1, 0], up: [0, -1], down: [0, 1] };
const STOPS = ":is(button, input, textarea, summary, [tabindex='0']):not([tabindex='-1'], :disabled)";
const SIDEWAYS_COST = 3;

/** Whether the focus is where a pointer left it, and not where the player moved it to by key or pad. */
let isFocusLeftByPointer = false;
addEventListener("pointerdown", () => (isFocusLeftByPointer = true));
addEventListener("keydown", ({ key }) => (isFocusLeftByPointer &&= key !== "Tab"));

/** @param {string} command a direction, or "confirm" */
export function navigate(command) {
  isFocusLeftByPointer = false;
  const panel = byId("panel");
  const parts = [panel, byId("unsaved")];
  const stops = parts.flatMap((part) => all(STOPS, part)).filter((stop) => stop.getClientRects().length > 0);
  const current = /** @type {HTMLElement} */ (document.activeElement);
  if (!parts.some((part) => part.contains(current))) return stops[0]?.focus();
  if (command === "confirm") return current.click();
  const [x, y] = DIRECTIONS[command];
  if (x && step(current, x)) return;
  // What has scrolled out of the panel lies behind the bar, so the bar is reached last, from the panel's end.
  const inPart = stops.filter((stop) => panel.contains(stop) === panel.contains(current));
  const target = (y && alongside(current, inPart, y)) || nearest(current, inPart, x, y);
  if (x && !target) return void useShortcut(x < 0 ? "ArrowLeft" : "ArrowRight"); // a pad on Play
  if (y && panel.contains(current) && scrollsFirst(panel, target, y)) return;
  const beyond = stops.filter((stop) => !inPart.includes(stop));
  (target ?? (y ? (beyond.length ? beyond : stops).at(y > 0 ? 0 : -1) : undefined))?.focus();
}

/** @param {HTMLElement} current @param {HTMLElement[]} stops @param {number} x @param {number} y */
function nearest(current, stops, x, y) {
  const from = reachOf(current);
  let best;
  let lowestCost = Infinity;
  for (const stop of stops) {
    // From above or below, a slider and its box are one row, so the slider comes first.
    const to = reachOf((y && closest(stop, ".slider")) || stop);
    const gaps = [to.left - from.right, from.left - to.right, to.top - from.bottom, from.top - to.bottom];
    const ahead = gaps[x ? Number(x < 0) : 2 + Number(y < 0)];
    const aside = Math.max(0, ...(x ? gaps.slice(2) : gaps.slice(0, 2)));
    const cost = ahead + (x ? SIDEWAYS_COST * aside : aside / 100);
    if (stop !== current && ahead > -4 && !(x && aside) && cost < lowestCost)
      [best, lowestCost] = [stop, cost];
  }
  return best;
}

/**
 * A control that takes left and right for itself hands over to the next in its row on up or down. So does
 * each button of the bar, which has no other row.
 * @param {HTMLElement} current @param {HTMLElement[]} stops @param {number} y
 */
function alongside(current, stops, y) {
  const next = stops[stops.indexOf(current) + y];
  if (!next || !current.matches("[role=spinbutton], [role=radio], [type=range], #unsaved *"))
    return undefined;
  const [from, to] = [reachOf(current), reachOf(next)];
  return to.top < from.bottom - 4 && from.top < to.bottom - 4 ? next : undefined;
}

/** A choice stands for its whole row. @param {HTMLElement} stop */
const reachOf = (stop) => (stop.closest("[role=radiogroup]") ?? stop).getBoundingClientRect();

/**
 * Text between controls has to be readable too, so scroll through it before jumping past it.
 * @param {HTMLElement} panel @param {HTMLElement | undefined} target @param {number} y
 */
function scrollsFirst(panel, target, y) {
  const view = panel.getBoundingClientRect();
  const stride = view.height / 3;
  const to = target?.getBoundingClientRect();
  if (to && (y > 0 ? to.top < view.bottom + stride : to.bottom > view.top - stride)) return false;
  const before = panel.scrollTop;
  panel.scrollTop += y * stride;
  return panel.scrollTop !== before;
}

/** Whether the focused control has this key for itself, so that it is no shortcut. @param {string} key */
function focusKeeps(key) {
  const focused = document.activeElement ?? document.body;
  // Beside a well, a click on the scrubber or on a button must not take the screen's keys away.
  if (isFocusLeftByPointer && byId("app").dataset.layout === "tool") return false;
  if (key === " ") return focused.matches("button");
  if (key === "Enter" && focused.matches("[role=radio]")) return false;
  return !focused.matches("body, [data-keys], [data-step]");
}

/**
 * A screen can give keys to a control, with `data-keys="ArrowLeft:-1 Enter Space"`. A key with a number steps
 * the control by that much, and any other clicks it. Returns whether the key was one of those.
 * @param {string} key
 */
export function useShortcut(key) {
  const picker = closest(document.activeElement, "[data-picks] input"); // a slider takes no Enter by itself
  if (picker && (key === "Enter" || key === " ")) {
    picker.click();
    return true;
  }
  if (focusKeeps(key)) return false;
  for (const control of all("#panel [data-keys]").filter((each) => each.getClientRects().length > 0)) {
    for (const [name, by] of (control.dataset.keys ?? "").split(" ").map((each) => each.split(":"))) {
      if (name !== (key === " " ? "Space" : key)) continue;
      if (by) step(control, Number(by));
      else control.click();
      return true;
    }
  }
  return false;
}
