/** Shows the screen that Python describes, and keeps focus somewhere sensible. */

import { byId, isTextField } from "./dom.js";
import { patchChildren } from "./patch.js";
import { fitZoom } from "./zoom.js";

let shownSerial = -1;
let wasSteering = false;

/**
 * Returns whether it is a new screen, or the same one has switched between steering a piece and not.
 * @param {import("../messages.js").Description} description
 */
export function showScreen({ serial, layout, focus, returns, nodes }) {
  const panel = byId("panel");
  const isNew = serial !== shownSerial;
  const focused = document.activeElement;
  const hasChanged = isNew || wasSteering !== !focus;
  [shownSerial, wasSteering] = [serial, !focus];
  byId("app").dataset.layout = layout;
  if (isNew) panel.replaceChildren();
  patchChildren(panel, nodes);
  const first = document.getElementById(focus);
  if (isNew) {
    panel.scrollTop = 0;
    fitZoom(layout !== "page" && !focus);
    if (first) first.focus({ preventScroll: !returns });
    else if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  } else if (focused && !focused.isConnected) {
    (document.getElementById(focused.id) ?? first)?.focus();
  } else if (!focused?.id && !isTextField(first)) {
    // Nothing has the focus while it passes from a field to the next control, and it mustn't be pulled back.
    first?.focus({ preventScroll: true });
  }
  return hasChanged;
}
