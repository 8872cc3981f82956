/** `<place-picture>`: a landscape on a screen, as the backdrop has it. */

import { definePainted } from "./painted.js";
import { paintPlace } from "./places.js";

let painted = Promise.resolve();

/**
 * One is painted in each frame, since a screen of eight would otherwise keep the player waiting.
 * @param {CanvasRenderingContext2D} pen @param {import("../messages.js").Place} place
 */
function paint(pen, place) {
  painted = painted.then(async () => {
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    if (!pen.canvas.isConnected) return;
    Object.assign(pen.canvas, { width: 900, height: 560 });
    paintPlace(pen, place);
  });
}

definePainted("place-picture", paint);
