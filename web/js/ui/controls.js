/** Tells Python which control was used. A control is any element with `data-control`, which is its name. */

import { all, closest } from "./dom.js";

/** @type {(id: string, value: string) => void} */
let report = () => {};

/**
 * @param {(id: string, value: string) => void} onUse
 * @param {(name: string) => void} playSound
 */
export function listenToControls(onUse, playSound) {
  report = onUse;
  addEventListener("click", (event) => {
    const arrow = closest(event.target, "[data-step]");
    const button = closest(event.target, "button[data-control]");
    const stepper = arrow?.parentElement?.querySelector("[role=spinbutton]");
    if (arrow && stepper instanceof HTMLElement) step(stepper, Number(arrow.dataset.step));
    else if (button) use(button, button.dataset.value ?? "");
    else return;
    playSound(arrow ? "menu_move" : "menu_select");
  });
  listenToHolds();
  listenToPicks();
}

/** A click on a chart with `data-picks` goes to the slider in it: "@", and how far across a pointer was. */
function listenToPicks() {
  addEventListener("click", ({ target, clientX }) => {
    const chart = closest(target, "[data-picks]");
    const slider = chart?.querySelector("input");
    if (!(chart && slider)) return;
    const { left, width } = chart.getBoundingClientRect();
    use(slider, `@${target === slider ? "" : (clientX - left) / width}`);
  });
}

/** A control with `data-holds` reports when a pointer lands on it, and when that pointer lifts. */
function listenToHolds() {
  /** @type {{ control: HTMLElement, pointerId: number } | undefined} */
  let held;
  addEventListener("pointerdown", ({ target, pointerId, button }) => {
    const control = closest(target, "[data-holds]");
    if (!control || button !== 0) return;
    held = { control, pointerId };
    use(control, "held");
  });
  /** @param {PointerEvent} event */
  function release({ pointerId }) {
    if (held?.pointerId !== pointerId) return;
    use(held.control, "released");
    held = undefined;
  }
  addEventListener("pointerup", release);
  addEventListener("pointercancel", release);
}

/** @param {HTMLElement} control @param {string} value */
export function use(control, value) {
  if (control.dataset.control) report(control.dataset.control, value);
}

/** @param {HTMLElement} stepper @returns {[value: string, label: string][]} */
export const optionsOf = (stepper) => JSON.parse(stepper.dataset.options ?? "[]");

/**
 * Move a stepper, slider or row of choices by one. Returns false for any other element.
 * @param {HTMLElement} control @param {number} by
 */
export function step(control, by) {
  if (control.matches("[role=spinbutton]")) {
    const options = optionsOf(control);
    const index = Number(control.getAttribute("aria-valuenow")) - 1 + by;
    const option = pick(options, index, control);
    if (option) use(control, option[0]);
  } else if (control.matches("[role=radio], [role=radiogroup]")) {
    stepChoices(control, by);
  } else if (control instanceof HTMLInputElement && control.type === "range") {
    control.stepUp(by);
    use(control, control.value);
  } else {
    return false;
  }
  return true;
}

/** From the given choice, or a group's chosen one. @param {HTMLElement} control @param {number} by */
function stepChoices(control, by) {
  const group = closest(control, "[role=radiogroup]") ?? control;
  const choices = all("[role=radio]", group);
  const from = choices.findIndex((each) =>
    control === group ? each.ariaChecked === "true" : each === control,
  );
  const choice = pick(choices, from + by, group);
  if (group.contains(document.activeElement)) choice?.focus();
  if (choice) use(choice, choice.dataset.value ?? "");
}

/** @template T @param {T[]} options @param {number} index @param {HTMLElement} control */
const pick = (options, index, control) =>
  "wraps" in control.dataset ? options.at(index % options.length) : options[index];
