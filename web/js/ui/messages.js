/** Words that stand outside any screen: a toast, a line for screen readers, and the report of a crash. */

import { forgetLink } from "../platform/history.js";
import { byId } from "./dom.js";
import { _ } from "./text.js";

const TOAST_MS = 2500;
const TOAST_MS_PER_LETTER = 70;

let toastTimer = 0;

/** An empty text takes the toast away. @param {string} text */
export function toast(text) {
  byId("toast").textContent = text;
  clearTimeout(toastTimer);
  if (text) toastTimer = window.setTimeout(toast, TOAST_MS + TOAST_MS_PER_LETTER * text.length, "");
}

/** A new element each time, so that the same words are read again. @param {string} text */
export function announce(text) {
  const line = Object.assign(document.createElement("p"), { textContent: text });
  queueMicrotask(() => byId("announcer").replaceChildren(line)); // after any new screen that came with it
}

/** A screen reader would still find it there, on another screen or in another language. */
export const forgetAnnouncement = () => byId("announcer").replaceChildren();

export const shownToast = () => byId("toast").textContent ?? "";

/** @param {unknown} error @param {boolean} wasRunning if not, the error is already in a player's words */
export function showFailure(error, wasRunning) {
  if (!byId("failure").hidden) return;
  const message = error instanceof Error ? error.message : String(error);
  byId("failure-message").textContent = wasRunning
    ? _(
        "Something went wrong inside the game. Your records are safe, and after a reload you can carry on with a game that was under way.",
      )
    : message;
  byId("failure-trace").textContent = message;
  byId("failure-details").hidden = !wasRunning;
  byId("app").hidden = true;
  byId("failure").hidden = false;
  byId("failure-reload").onclick = () => {
    // The link may be what went wrong.
    if (wasRunning) forgetLink();
    location.reload();
  };
  byId("failure-reload").focus();
}
