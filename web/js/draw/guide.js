/** Finds a place for the guide to the controls that covers nothing: beside the figures, or under the well. */

import { all, byId } from "../ui/dom.js";

const NARROWEST_PX = 130; // any less, and its lines break at every word
const MARGIN_PX = 6;

const guide = byId("guide");
const boxOf = (/** @type {string} */ id) => byId(id).getBoundingClientRect();

/** Returns the height that it needs at the foot of the stage: none, if it fits beside the figures. */
export function placeGuide() {
  const hasCrowdBeside = document.querySelector(".crowd[data-side=left]");
  if (!guide.firstChild || (!hasCrowdBeside && placeBeside())) return 0;
  guide.className = "below-well";
  return guide.offsetHeight;
}

/** Returns whether it fits to the left of the figures, and above any touch buttons there. */
function placeBeside() {
  const [stage, figures] = [boxOf("stage"), boxOf("stats")];
  const notch = Number.parseFloat(getComputedStyle(byId("app")).paddingLeft);
  const free = figures.left - notch - MARGIN_PX;
  const gap = Math.max(MARGIN_PX, Math.min(boxOf("well").left - figures.right, (free - NARROWEST_PX) / 4));
  if (free - gap < NARROWEST_PX) return false;
  guide.className = "beside-well";
  guide.style.setProperty("--room", `${free - gap}px`);
  guide.style.setProperty("--right", `${stage.right - figures.left + gap}px`);
  const floor = Math.min(stage.bottom, ...all(".cluster").map((each) => each.getBoundingClientRect().top));
  const lowestTop = floor - MARGIN_PX - guide.offsetHeight;
  const top = Math.max(boxOf("hold-box").top, boxOf("well").top); // a game may have no hold box
  guide.style.setProperty("--top", `${Math.min(top, lowestTop) - stage.top}px`);
  return lowestTop >= stage.top;
}
