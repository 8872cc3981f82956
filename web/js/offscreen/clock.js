/** The clock beside a well, written where its text lies in the document. */

import { createTicker } from "../draw/ticker.js";

/**
 * For texts of one `length`. The rest is in device pixels.
 * @typedef {{ width: number, height: number, middle: number, length: number, font: string, colour: string }} Style
 */

/**
 * Resolves to whether its digits are all one width, as they are in the document. A canvas can ask for that
 * only through the face, and older versions of Chrome ignore it.
 * @param {ArrayBuffer} bytes
 */
export async function loadFont(bytes) {
  const face = new FontFace("Outfit", bytes, { weight: "100 900", featureSettings: '"tnum"' });
  Reflect.get(self, "fonts").add(await face.load());
  const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(1, 1).getContext("2d"));
  pen.font = "40px Outfit";
  return pen.measureText("1").width === pen.measureText("0").width;
}

/** @param {OffscreenCanvas} canvas @param {() => void} answer says that a new style is on the screen */
export function createClock(canvas, answer) {
  const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d"));
  /** @type {Style} */
  let style = { width: 1, height: 1, middle: 0, length: 0, font: "", colour: "" };
  let [text, baseline] = ["", 0];

  /** @param {string} given */
  function write(given) {
    text = given;
    if (text.length !== style.length) return; // its style is on the way
    pen.clearRect(0, 0, style.width, style.height);
    pen.fillText(text, 0, baseline, style.width);
  }

  /** @param {Style} given */
  function restyle(given) {
    style = given;
    Object.assign(canvas, { width: style.width, height: style.height });
    Object.assign(pen, { font: style.font, fillStyle: style.colour });
    const { fontBoundingBoxAscent: ascent, fontBoundingBoxDescent: descent } = pen.measureText("0");
    baseline = Math.floor(style.middle + (ascent - descent) / 2); // as CSS centres a font in its line
    write(text);
  }

  // A phone may take a canvas's memory while the page is hidden.
  canvas.addEventListener("contextrestored", () => restyle(style));
  const tick = createTicker(write);

  return {
    /** @param {Style} given */
    restyle(given) {
      restyle(given);
      requestAnimationFrame(() => requestAnimationFrame(answer));
    },
    tick,
    /** At once, in place of any that were still to come. @param {string} given */
    show(given) {
      tick([]);
      if (given !== text) write(given);
    },
  };
}
