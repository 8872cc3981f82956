/**
 * The places, painted to fill the window. With no GPU that takes a few frames, so those of a journey are painted
 * during its countdown, and kept.
 */

import { look } from "./look.js";
import { paintPlace } from "./places.js";
import { paintStill } from "./still.js";

/** @import { Place } from "../messages.js" */

const [MOST_PIXELS, MOST_SCALE] = [2_100_000, 2]; // blocks this large look no better with more
const IDLE_GAP_MS = 100; // a pause before each picture that is painted in advance

/** What a picture depends on, beside its place. */
export const conditions = () => [look.theme, innerWidth, innerHeight].join();

/** @param {Place} place */
function pictureOf(place) {
  const scale = Math.min(devicePixelRatio, MOST_SCALE, Math.sqrt(MOST_PIXELS / (innerWidth * innerHeight)));
  const [width, height] = [innerWidth, innerHeight].map((px) => Math.ceil(px * scale));
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  canvas.getContext("bitmaprenderer", { alpha: false }); // so that nothing beneath it is drawn, or blended in
  return { canvas, sky: paintStill(canvas, (pen) => paintPlace(pen, place)) };
}

export function createGallery() {
  /** @type {Map<Place, ReturnType<typeof pictureOf>>} */
  const pictures = new Map();
  let paintedFor = "";

  /** @param {Place} place */
  function get(place) {
    if (paintedFor !== conditions()) pictures.clear();
    paintedFor = conditions();
    const picture = pictures.get(place) ?? pictureOf(place);
    pictures.set(place, picture);
    return picture;
  }

  return {
    get,
    forget: () => pictures.clear(),
    /** @param {Place[]} places */
    prepare(places) {
      for (const [turn, place] of places.entries()) setTimeout(get, IDLE_GAP_MS * (turn + 1), place);
    },
  };
}
