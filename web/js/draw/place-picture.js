/** `<place-picture>`: a landscape on a screen, as the backdrop has it. */

import { definePainted } from "./painted.js";
import { paintPlace } from "./places.js";

/** @param {CanvasRenderingContext2D} pen @param {import("../messages.js").Place} place */
function paint(pen, place) {
  Object.assign(pen.canvas, { width: 900, height: 560 });
  paintPlace(pen, place);
}

definePainted("place-picture", paint);
