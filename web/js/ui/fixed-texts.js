/** The texts of index.html. They are here so that they are extracted and translated with the rest. */

import { all } from "./dom.js";
import { SECOND } from "./second-half.js";
import { _, pgettext } from "./text.js";

export function writeFixedTexts() {
  document.title = _("Block Drop");
  const contents = {
    "hold-label": pgettext("over the box", "Hold"),
    "next-label": pgettext("over the box", "Next"),
    "failure-title": _("Block Drop has stopped"),
    "failure-reload": _("Reload"),
    "failure-summary": _("Details for a bug report"),
  };
  const labels = {
    stage: _("Game"),
    "well-stack": _("The well"),
    "rival-stack": _("The opponent's well"),
    unsaved: _("A file to save"),
  };
  const inBothHalves = (/** @type {string} */ id) => all(`#${id}, #${SECOND}${id}`);
  for (const [id, text] of Object.entries(contents)) {
    for (const each of inBothHalves(id)) each.textContent = text;
  }
  for (const [id, label] of Object.entries(labels)) {
    for (const each of inBothHalves(id)) each.setAttribute("aria-label", label);
  }
}
