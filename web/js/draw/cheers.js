/** Celebrations, in five sizes: a halo round the well, and behind the stack what offscreen/cheers.js draws. */

import { all } from "../ui/dom.js";
import { createEffects } from "./effects.js";

/** The colours of each size, by their names in theme.css. */
const TINTS = [["I"], ["T"], ["L", "O", "Z"], [..."SIJTZLO"], ["gold", "O", "L"]];

/** @param {HTMLElement} well @param {import("./offscreen.js").Offscreen} offscreen */
export function createCheers(well, offscreen) {
  const [canvas, halo] = all(".cheer, .halo", well);
  const effects = createEffects(canvas, offscreen);

  return {
    resize: effects.resize,
    close: effects.close,
    /** @param {number} size @param {number} row that it springs from @param {boolean} flashes */
    start(size, row, flashes) {
      const [tints, ms] = [TINTS[size - 1], 450 + 250 * size];
      effects.start("cheer", size, row, tints, ms);
      canvas.animate({ opacity: [1, 1] }, ms); // between cheers it is invisible, and costs the compositor nothing
      if (!flashes) return;
      halo.style.setProperty("--tint", `var(--${tints[0]})`);
      halo.style.setProperty("--size", String(size));
      halo.animate({ opacity: [0, 1, 0], offset: [0, 0.12, 1] }, ms);
    },
  };
}
