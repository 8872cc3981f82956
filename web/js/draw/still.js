/**
 * For a picture that seldom changes. With no GPU, Chromium spends time on every 2D canvas in the page at each
 * frame, about a millisecond for a million pixels, even while nothing is drawn on it. A bitmap costs nothing.
 *
 * @template T
 * @param {HTMLCanvasElement} canvas of the size wanted
 * @param {(pen: OffscreenCanvasRenderingContext2D) => T} paint
 */
export function paintStill(canvas, paint) {
  const offscreen = new OffscreenCanvas(Math.max(1, canvas.width), Math.max(1, canvas.height));
  const result = paint(/** @type {OffscreenCanvasRenderingContext2D} */ (offscreen.getContext("2d")));
  canvas.getContext("bitmaprenderer")?.transferFromImageBitmap(offscreen.transferToImageBitmap());
  offscreen.width = 0; // gives its memory back now, not when it is collected
  return result;
}
