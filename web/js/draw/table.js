/** One player's part of the stage: the well, the hold, the next pieces and the call-outs. */

import { byId } from "../ui/dom.js";
import { patchChildren } from "../ui/patch.js";
import { _ } from "../ui/text.js";
import { createCheers } from "./cheers.js";
import { createImpact } from "./impact.js";
import { prefersStillness } from "./look.js";
import { createPreviews } from "./previews.js";
import { createWell } from "./well.js";

/** @import { Cells, Slot, Tree } from "../messages.js" */

/** @param {string} prefix of its ids */
export function createTable(prefix) {
  const part = (/** @type {string} */ id) => byId(prefix + id);
  const [element, callout] = [part("table"), part("callout")];
  const well = createWell(part("well"));
  const cheers = createCheers(part("well"));
  const impact = createImpact(/** @type {HTMLCanvasElement} */ (part("impact")));
  const previews = {
    hold: createPreviews(part("hold"), (piece) => (piece ? _("Hold: {piece}", { piece }) : _("Hold: empty"))),
    next: createPreviews(part("next"), (pieces) =>
      pieces ? _("Next: {pieces}", { pieces }) : _("Next: empty"),
    ),
  };

  return {
    element,
    well,
    previews,
    cheer: cheers.start,
    wellBox: () => part("well").getBoundingClientRect(),
    /** Returns whether it needs another frame. @param {number} now */
    drawWell(now) {
      const isCheering = cheers.draw(well.tiles(), now);
      return well.draw(now) || isCheering;
    },
    drawPreviews() {
      previews.hold.draw();
      previews.next.draw();
    },
    /** @param {import("./layout.js").Layout} layout */
    arrange({ arrangement, cell, side, gap, previewCell }) {
      element.dataset.arrangement = arrangement;
      element.classList.toggle("tight", side < 96 || arrangement === "strip");
      for (const [name, px] of Object.entries({ cell, side, gap }))
        element.style.setProperty(`--${name}`, `${px}px`);
      well.resize(cell);
      cheers.resize(cell);
      impact.resize(cell);
      previews.hold.resize(previewCell);
      previews.next.resize(previewCell);
    },
    /** @param {Slot} id @param {Tree[]} nodes */
    fill: (id, nodes) => patchChildren(part(id), nodes),
    /** @param {string} letter @param {Cells} cells @param {number} rowsDropped @param {boolean} flashes */
    showImpact(letter, cells, rowsDropped, flashes) {
      if (prefersStillness()) return;
      impact.show(well.tiles(), letter, cells, rowsDropped, flashes);
      if (rowsDropped) well.thud();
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
