/** The figures beside a well. They are text, which changes with a piece or a second. The last may be a clock's. */

import { all } from "../ui/dom.js";
import { patchChildren } from "../ui/patch.js";
import { canWriteClocks, createClock } from "./clock.js";
import { createTicker, dueIndex } from "./ticker.js";

const LONG_FIGURE = 7; // characters; more are set smaller

/** @param {HTMLElement} list @param {import("./offscreen.js").Offscreen} offscreen */
export function createFigures(list, offscreen) {
  /** @type {{ element: HTMLElement, box: HTMLElement, text: Text }[]} */
  let figures = [];
  /** @type {string[]} */
  let values = [];
  let isWritten = true;
  /** Made once there are tenths to show. @type {ReturnType<typeof createClock> | undefined} */
  let clock;
  /** What the worker's clock reads by now, if it has ticked. @type {(() => string | undefined) | undefined} */
  let readAhead;
  const tickHere = createTicker(writeLast);

  /** @param {string} text */
  function writeLast(text) {
    [values, isWritten] = [values.with(-1, text), false];
    write();
  }

  function write() {
    if (isWritten) return;
    isWritten = true;
    for (const [index, { element, text }] of figures.entries()) {
      const value = values[index];
      if (text.length !== value.length) {
        element.classList.toggle("long", value.length > LONG_FIGURE);
        element.style.setProperty("--length", String(value.length)); // CSS can't count characters itself
      }
      if (text.data !== value) text.data = value;
    }
  }

  function closeClock() {
    clock?.close();
    clock = undefined;
  }

  function close() {
    tickHere([]);
    closeClock();
  }

  return {
    write,
    close,
    /** The text stands in for the worker's clock meanwhile, so it catches up first. */
    restyle() {
      const reading = clock && readAhead?.();
      if (reading) writeLast(reading);
      if (canWriteClocks(offscreen)) clock?.restyle();
      else closeClock();
    },
    /** @param {import("../messages.js").Tree[]} nodes with an empty `dd` for each figure */
    setLabels(nodes) {
      close();
      isWritten = true; // the old values are not for these labels
      patchChildren(list, nodes);
      figures = all("dd", list).map((element) => {
        const box = element.appendChild(document.createElement("span"));
        return { element, box, text: box.appendChild(new Text()) };
      });
    },
    /** The text follows at `write`. @param {string[]} given */
    show(given) {
      [values, isWritten, readAhead] = [given, false, undefined];
      tickHere([]);
      clock?.show(given[given.length - 1]);
    },
    /** @param {number} inMs @param {number} everyMs @param {string[]} coming for the last figure */
    showLater(inMs, everyMs, coming) {
      const last = figures.length - 1;
      const keepsItsRoom = coming.every((text) => text.length === values[last].length);
      if (keepsItsRoom && canWriteClocks(offscreen))
        clock ??= createClock(figures[last].box, values[last], offscreen);
      else closeClock();
      const firstAt = performance.now() + inMs;
      readAhead = () => coming[dueIndex(coming, firstAt, everyMs)];
      (clock?.tick ?? tickHere)(coming, inMs, everyMs);
    },
  };
}
