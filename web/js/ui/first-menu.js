/**
 * The menu before Python is up. The build stored Python's own description of it; this makes its controls
 * answer, while the events wait for Python, which then takes the same elements over.
 */

import { store } from "../platform/device.js";
import { optionsOf } from "./controls.js";
import { all, byId } from "./dom.js";
import { setLook } from "./look.js";
import { patchChildren } from "./patch.js";
import { showScreen } from "./screen.js";
import { _, earlyTexts } from "./text.js";

/** @returns {string[]} */
const savedKeys = () => JSON.parse(store("keys") ?? "[]");

/** @param {string} key @returns {Record<string, unknown>} */
function savedData(key) {
  try {
    return JSON.parse(String(store("get", key))).data ?? {};
  } catch {
    return {}; // Python reports a damaged one
  }
}

/** The latest edit of each entry, over what an earlier release stored. @param {string} name */
export function savedDocument(name) {
  const entries = savedData(`blockdrop:${name}`);
  for (const key of savedKeys().sort())
    if (key.startsWith(`blockdrop:edit:${name}:`)) entries[key.split(":")[5]] = savedData(key).value;
  return Object.fromEntries(Object.entries(entries).filter(([, value]) => typeof value !== "object"));
}

/** A Zen session is saved in the same way, but is not offered as an unfinished game. */
const hasUnfinishedGame = () => savedKeys().some((key) => /^blockdrop:save:(?!sitting-)[^:]+$/.test(key));

/** Show `value` in each control called `name`, and only the parts that belong to it. @param {string} name @param {string} value */
function choose(name, value) {
  const controls = all("[data-control]").filter((control) => control.dataset.control === name);
  const offers = (/** @type {HTMLElement} */ control) =>
    control.dataset.value === value || optionsOf(control).some((option) => option[0] === value);
  if (!controls.some(offers)) return;
  for (const control of controls) {
    const index = optionsOf(control).findIndex((option) => option[0] === value);
    if (index < 0) {
      control.setAttribute("aria-checked", String(offers(control)));
      control.tabIndex = offers(control) ? 0 : -1;
    } else {
      control.setAttribute("aria-valuenow", String(index + 1));
      const [, label] = optionsOf(control)[index];
      patchChildren(control, [label]);
      control.setAttribute("aria-valuetext", label);
    }
  }
  for (const part of all(`[data-when^="${name} "]`))
    part.hidden = !part.dataset.when?.split(" ").includes(value, 1);
}

export function paintFirstMenu() {
  const menu = earlyTexts().menu ?? earlyTexts("en").menu; // if the language could not be unpacked
  // In the stored description, a number stands for the text of that number.
  const { screen, look } = JSON.parse(byId("first-paint").textContent ?? "", (name, value) =>
    typeof value === "number" && name !== "serial" ? menu?.[value] : value,
  );
  byId("loading").hidden = false;
  byId("loading-text").textContent = _("Loading…");
  const settings = savedDocument("settings");
  setLook(Object.fromEntries(Object.keys(look).map((name) => [name, settings[name] ?? look[name]])));
  showScreen(screen);
  if (!hasUnfinishedGame()) all(".unfinished")[0].remove();
  for (const [name, value] of Object.entries(savedDocument("menu"))) {
    choose(name, String(value));
    for (const part of all("[data-unless]")) part.hidden ||= !!part.dataset.unless?.split(" ").includes(name);
  }
}

/** @param {string} name @param {string} value */
export function anticipate(name, value) {
  if (value) choose(name, value);
  else if (name === "play" || name === "carry-on")
    byId("loading-text").textContent = _("Starting as soon as it has loaded…");
  else byId("loading-text").textContent = _("Just a moment…");
}

/** @param {number} fraction */
export const showProgress = (fraction) => byId("progress").setAttribute("value", String(fraction));

/** It is hidden, not removed: "Save page as" writes the page as it stands, and that copy must start too. */
export function finishLoading() {
  byId("loading").hidden = true;
  byId("loading-text").textContent = "";
}
