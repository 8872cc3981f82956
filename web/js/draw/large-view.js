/** A player's own view: the well, the hold, the next pieces, the figures and the call-outs. */

import { all, byClass } from "../ui/dom.js";
import { patchChildren } from "../ui/patch.js";
import { _ } from "../ui/text.js";
import { createCheers } from "./cheers.js";
import { createFigures } from "./figures.js";
import { prefersStillness } from "./look.js";
import { createPreviews } from "./previews.js";
import { createWell } from "./well.js";

/** @import { Tree } from "../messages.js" */
/** @import { Layout } from "./layout.js" */
/** @typedef {ReturnType<typeof createLargeView>} LargeView */

const PARTS = ["plate", "stats", "goal", "control", "well-note", "charge"];

/**
 * The markup for another player's view. It keeps the labels and the buttons, and has no ids.
 * @param {HTMLElement} first @param {boolean} isUpsideDown
 */
export function copyOf(first, isUpsideDown) {
  const copy = /** @type {HTMLElement} */ (first.cloneNode(true));
  for (const each of [copy, ...all("[id]", copy)]) each.removeAttribute("id");
  for (const part of PARTS) byClass(part, copy).replaceChildren();
  copy.classList.toggle("upside-down", isUpsideDown);
  return copy;
}

/** @param {HTMLElement} element @param {import("./offscreen.js").Offscreen} offscreen */
export function createLargeView(element, offscreen) {
  const part = (/** @type {string} */ name) => byClass(name, element);
  const [area, callout, wellElement] = ["play-area", "callout", "well"].map(part);
  const well = createWell(wellElement, offscreen);
  const cheers = createCheers(wellElement, offscreen);
  const figures = createFigures(part("stats"), offscreen);
  const previews = {
    hold: createPreviews(part("hold"), (piece) => (piece ? _("Hold: {piece}", { piece }) : _("Hold: empty"))),
    next: createPreviews(part("next"), (pieces) =>
      pieces ? _("Next: {pieces}", { pieces }) : _("Next: empty"),
    ),
  };

  return {
    element,
    area,
    well,
    previews,
    figures,
    parts: Object.fromEntries(PARTS.map((name) => [name, part(name)])),
    cheer: cheers.start,
    /** All but the well. */
    drawTheRest() {
      figures.write();
      previews.hold.draw();
      previews.next.draw();
    },
    /** @param {Layout} layout */
    arrange({ arrangement, cell, side, gap, previewCell }) {
      area.dataset.arrangement = arrangement;
      area.classList.toggle("tight", side < 96 || arrangement === "strip");
      for (const [name, px] of Object.entries({ cell, side, gap }))
        area.style.setProperty(`--${name}`, `${px}px`);
      well.resize(cell);
      cheers.resize(well.tiles());
      figures.restyle();
      previews.hold.resize(previewCell);
      previews.next.resize(previewCell);
    },
    close() {
      for (const each of [well.effects, cheers, figures]) each?.close();
    },
    /** @param {Tree[]} nodes @param {number} size of the cheer that goes with it */
    showCallout(nodes, size) {
      callout.dataset.size = String(size);
      callout.style.setProperty("--size", String(size));
      patchChildren(callout, nodes);
      for (const animation of callout.getAnimations()) animation.cancel();
      if (!nodes.length) return;
      const fade = { opacity: [0, 1, 1, 0], offset: [0, 0.08, 0.75, 1] };
      callout.animate(
        prefersStillness() ? fade : { ...fade, scale: [0.85 - 0.08 * size, 1, 1.02, 1.03] },
        1400 + 100 * size,
      );
    },
  };
}
