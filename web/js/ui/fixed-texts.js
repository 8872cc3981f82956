/** The texts of index.html. They are here so that they are extracted and translated with the rest. */

import { all } from "./dom.js";
import { _, pgettext } from "./text.js";

export function writeFixedTexts() {
  document.title = _("Block Drop");
  const contents = {
    ".hold-box .label": pgettext("over the box", "Hold"),
    ".next-box .label": pgettext("over the box", "Next"),
    "#failure-title": _("Block Drop has stopped"),
    "#failure-reload": _("Reload"),
    "#failure-summary": _("Details for a bug report"),
  };
  const labels = {
    "#stage": _("Game"),
    ".play-area > .well:not(.small-view) .stack": _("The well"),
    "#unsaved": _("A file to save"),
  };
  for (const [selector, text] of Object.entries(contents)) {
    for (const each of all(selector)) each.textContent = text;
  }
  for (const [selector, label] of Object.entries(labels)) {
    for (const each of all(selector)) each.setAttribute("aria-label", label);
  }
}
