/**
 * A clock's tenths would have the page laid out ten times a second. So the worker writes them, on a canvas over
 * the clock's text, which stays unseen for the layout and for screen readers.
 */

import { fitCanvas } from "./layout.js";

/** @import { Offscreen } from "./offscreen.js" */

// The system may change these colours with no event, so there the text itself is shown.
const forcedColours = matchMedia("(forced-colors: active)");

/** @param {Offscreen} offscreen */
export const canWriteClocks = (offscreen) => offscreen.hasFont() && !forcedColours.matches;

/** @param {HTMLElement} box of the text @param {string} text @param {Offscreen} offscreen */
export function createClock(box, text, offscreen) {
  const canvas = box.appendChild(document.createElement("canvas"));
  canvas.setAttribute("aria-hidden", "true");
  // The text shows until the worker has drawn in the latest style, or the old picture would be seen stretched.
  let unanswered = 0;
  const surface = offscreen.lend("clock", canvas, () =>
    box.classList.toggle("offscreen", --unanswered === 0),
  );
  surface.show(text);

  const observer = new ResizeObserver(([{ contentRect }]) => {
    const { color: colour, fontFamily, fontSize, fontWeight } = getComputedStyle(box);
    const [width, height] = [contentRect.width, contentRect.height].map((px) =>
      Math.ceil(Math.ceil(px || 1) * devicePixelRatio),
    );
    const font = `${fontWeight} ${Number.parseFloat(fontSize) * devicePixelRatio}px ${fontFamily}`;
    const [middle, length] = [(contentRect.height / 2) * devicePixelRatio, box.textContent.length];
    unanswered++;
    box.classList.remove("offscreen");
    fitCanvas(canvas, width, height);
    surface.restyle({ width, height, middle, length, font, colour });
  });
  observer.observe(box);

  return {
    show: surface.show,
    tick: surface.tick,
    /** An observer reports once for each new observation, when the page has been laid out. */
    restyle() {
      observer.disconnect();
      observer.observe(box);
    },
    close() {
      observer.disconnect();
      surface.close();
      box.classList.remove("offscreen");
      canvas.remove();
    },
  };
}
