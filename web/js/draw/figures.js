/**
 * The figures beside a well. A clock would have the page laid out ten times a second, so the worker writes each
 * figure on a canvas over its text. The text, unseen, keeps the layout and is what a screen reader finds.
 */

import { all } from "../ui/dom.js";
import { patchChildren } from "../ui/patch.js";
import { fitCanvas } from "./layout.js";

/** @import { Offscreen } from "./offscreen.js" */

const LONG_FIGURE = 7; // characters; more are set smaller
const TEXT_LAG_MS = 1000; // in play

// The system may change these colours with no event, so there the text itself is shown.
const forcedColours = matchMedia("(forced-colors: active)");

/** Figures of one shape take the same room, since all digits are one width. @param {string} text */
const shapeOf = (text) => text.replace(/\d/g, "0");

/** @param {HTMLElement} list @param {Offscreen} offscreen */
export function createFigures(list, offscreen) {
  /** @type {ReturnType<typeof createFigure>[]} */
  let figures = [];
  let isOffscreen = false;
  let timer = 0;

  function writeTexts() {
    clearTimeout(timer);
    timer = 0;
    for (const figure of figures) figure.writeText();
  }

  function close() {
    for (const figure of figures.splice(0)) figure.close();
  }

  function restyle() {
    isOffscreen = offscreen.writesFigures() && !forcedColours.matches;
    list.classList.toggle("offscreen", isOffscreen);
    for (const figure of figures) figure.restyle();
  }

  return {
    close,
    restyle,
    writeTexts,
    /** @param {import("../messages.js").Tree[]} nodes with an empty `dd` for each figure */
    setLabels(nodes) {
      close();
      patchChildren(list, nodes);
      figures = all("dd", list).map((element) => createFigure(element, offscreen));
    },
    /** @param {string[]} values */
    show(values) {
      for (const [index, figure] of figures.entries()) figure.show(values[index]);
      if (!isOffscreen) writeTexts();
      else if (!timer) timer = setTimeout(writeTexts, TEXT_LAG_MS);
    },
  };
}

/** @param {HTMLElement} element @param {Offscreen} offscreen */
function createFigure(element, offscreen) {
  const [box, text, canvas] = [document.createElement("span"), new Text(), document.createElement("canvas")];
  canvas.setAttribute("aria-hidden", "true");
  box.append(text, canvas);
  element.replaceChildren(box);
  const surface = offscreen.lend("figure", canvas);
  let value = "";

  const observer = new ResizeObserver(([{ contentRect }]) => {
    const { color: colour, fontFamily, fontSize, fontWeight } = getComputedStyle(box);
    const [width, height] = [contentRect.width, contentRect.height].map((px) =>
      Math.ceil(Math.ceil(px || 1) * devicePixelRatio),
    );
    const font = `${fontWeight} ${Number.parseFloat(fontSize) * devicePixelRatio}px ${fontFamily}`;
    fitCanvas(canvas, width, height);
    surface.restyle(
      { width, height, middle: (contentRect.height / 2) * devicePixelRatio, font, colour },
      value,
    );
  });

  function writeText() {
    if (text.data !== value) text.data = value;
  }

  /** The observer reports once for each new observation, when the page has been laid out. */
  function restyle() {
    writeText();
    observer.disconnect();
    observer.observe(box);
  }

  return {
    writeText,
    restyle,
    /** @param {string} given */
    show(given) {
      if (given === value) return;
      const keepsShape = shapeOf(given) === shapeOf(value);
      value = given;
      if (keepsShape) return surface.write(value);
      element.classList.toggle("long", value.length > LONG_FIGURE);
      element.style.setProperty("--length", String(value.length)); // CSS can't count characters itself
      restyle();
    },
    close() {
      observer.disconnect();
      surface.close();
    },
  };
}
