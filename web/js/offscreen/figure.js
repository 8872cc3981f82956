/** One of the figures beside a well, written where its text lies in the document. */

/** @typedef {{ width: number, height: number, middle: number, font: string, colour: string }} Style In device pixels. */

/**
 * Resolves to whether its digits are all one width, as they are in the document. A canvas can ask for that
 * only through the face, which Chrome allows from version 140.
 * @param {ArrayBuffer} bytes
 */
export async function loadFont(bytes) {
  const face = new FontFace("Outfit", bytes, { weight: "100 900", featureSettings: '"tnum"' });
  Reflect.get(self, "fonts").add(await face.load());
  const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(1, 1).getContext("2d"));
  pen.font = "40px Outfit";
  return pen.measureText("1").width === pen.measureText("0").width;
}

/** @param {OffscreenCanvas} canvas */
export function createFigure(canvas) {
  const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d"));
  let baseline = 0;

  /** @param {string} text */
  function write(text) {
    pen.clearRect(0, 0, canvas.width, canvas.height);
    pen.fillText(text, 0, baseline, canvas.width);
  }

  return {
    write,
    /** @param {Style} style @param {string} text */
    restyle({ width, height, middle, font, colour }, text) {
      Object.assign(canvas, { width, height });
      Object.assign(pen, { font, fillStyle: colour });
      const { fontBoundingBoxAscent: ascent, fontBoundingBoxDescent: descent } = pen.measureText("0");
      baseline = Math.floor(middle + (ascent - descent) / 2); // as CSS centres a font in its line
      write(text);
    },
  };
}
