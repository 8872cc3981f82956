/** A layer of a well on which the worker draws effects. offscreen/effects.js has them. */

import { COLUMNS, fitCanvas, ROWS } from "./layout.js";

/** @import { Surfaces } from "../offscreen/main.js" */

/** @param {HTMLElement} canvas @param {import("./offscreen.js").Offscreen} offscreen */
export function createEffects(canvas, offscreen) {
  /** Lent when it is first laid out, so that the worker doesn't start with the page. @type {ReturnType<typeof lend> | undefined} */
  let surface;
  const lend = () => offscreen.lend("effects", canvas);

  return {
    /** @param {import("./tiles.js").Tiles} tiles */
    resize({ size, colours }) {
      fitCanvas(canvas, COLUMNS * size, ROWS * size);
      surface ??= lend();
      surface.resize(size, colours);
    },
    /** One that had to wait for the worker would be out of date. @type {Surfaces["effects"]["start"]} */
    start(name, ...args) {
      if (offscreen.isUp()) surface?.start(name, ...args);
    },
    close: () => surface?.close(),
  };
}
