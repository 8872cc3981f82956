/**
 * The figures beside a well. They are text, which changes with a piece or a second. A clock's tenths would have the
 * page laid out ten times a second, so the worker writes the last figure, on a canvas over its unseen text.
 */

import { all } from "../ui/dom.js";
import { patchChildren } from "../ui/patch.js";
import { fitCanvas } from "./layout.js";
import { createTicker } from "./ticker.js";

/** @import { Offscreen } from "./offscreen.js" */

const LONG_FIGURE = 7; // characters; more are set smaller

// The system may change these colours with no event, so there the text itself is shown.
const forcedColours = matchMedia("(forced-colors: active)");

/** Figures of one shape take the same room, since all digits are one width. @param {string} text */
const shapeOf = (text) => text.replace(/\d/g, "0");

/** @param {HTMLElement} list @param {Offscreen} offscreen */
export function createFigures(list, offscreen) {
  /** @type {Text[]} */
  let texts = [];
  /** @type {string[]} */
  let values = [];
  let isWritten = true;
  /** @type {ReturnType<typeof createClock> | undefined} */
  let clock;
  const tickHere = createTicker((text) => {
    setValues([...values.slice(0, -1), text]);
    write();
  });

  /** @param {string[]} given */
  function setValues(given) {
    [values, isWritten] = [given, false];
    clock?.show(given[given.length - 1]);
  }

  function write() {
    if (isWritten) return;
    isWritten = true;
    for (const [index, text] of texts.entries()) {
      const value = values[index];
      if (text.data === value) continue;
      if (text.length !== value.length) setLength(text, value.length);
      text.data = value;
    }
  }

  function restyle() {
    list.classList.toggle("offscreen", offscreen.writesClocks() && !forcedColours.matches);
    clock?.restyle();
  }

  function close() {
    tickHere([]);
    clock?.close();
  }

  return {
    write,
    restyle,
    close,
    /** @param {import("../messages.js").Tree[]} nodes with an empty `dd` for each figure */
    setLabels(nodes) {
      close();
      isWritten = true; // the old values are not for these labels
      patchChildren(list, nodes);
      const boxes = all("dd", list).map((each) => each.appendChild(document.createElement("span")));
      texts = boxes.map((box) => box.appendChild(new Text()));
      clock = boxes.length ? createClock(boxes[boxes.length - 1], offscreen) : undefined;
    },
    /** The text follows at `write`. @param {string[]} given */
    show(given) {
      tickHere([]);
      setValues(given);
    },
    /** @param {number} inMs @param {number} everyMs @param {string[]} coming */
    showLater(inMs, everyMs, coming) {
      const shape = shapeOf(values[values.length - 1]);
      const suitsTheWorker = list.matches(".offscreen") && coming.every((text) => shapeOf(text) === shape);
      (suitsTheWorker && clock ? clock.tick : tickHere)(coming, inMs, everyMs);
    },
  };
}

/** CSS can't count characters itself. @param {Text} text @param {number} length */
function setLength(text, length) {
  const figure = text.parentElement?.parentElement;
  figure?.classList.toggle("long", length > LONG_FIGURE);
  figure?.style.setProperty("--length", String(length));
}

/** @param {HTMLElement} box of its text @param {Offscreen} offscreen */
function createClock(box, offscreen) {
  const canvas = box.appendChild(document.createElement("canvas"));
  canvas.setAttribute("aria-hidden", "true");
  const surface = offscreen.lend("clock", canvas);

  const observer = new ResizeObserver(([{ contentRect }]) => {
    const { color: colour, fontFamily, fontSize, fontWeight } = getComputedStyle(box);
    const [width, height] = [contentRect.width, contentRect.height].map((px) =>
      Math.ceil(Math.ceil(px || 1) * devicePixelRatio),
    );
    const font = `${fontWeight} ${Number.parseFloat(fontSize) * devicePixelRatio}px ${fontFamily}`;
    fitCanvas(canvas, width, height);
    surface.restyle({ width, height, middle: (contentRect.height / 2) * devicePixelRatio, font, colour });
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
    },
  };
}
