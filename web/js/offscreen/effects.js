/** Short, see-through effects, and a canvas that plays them. */

import { COLUMNS, ROWS } from "../draw/layout.js";
import { easeOut, scatter } from "../draw/scatter.js";
import { cheer } from "./cheers.js";

/**
 * @typedef {object} Effect
 * @property {number} ms
 * @property {(pen: OffscreenCanvasRenderingContext2D, colours: Record<string, string>, t: number) => void} paint
 *   works in cells, with y up, and `t` going from 0 to 1
 * @property {number} [since] when it was first drawn
 */

const LONGEST_TRAIL = 8; // in cells
/** Each a colour, a width and an opacity. @type {[string, number, number][]} */
const BOLT_LAYERS = [
  ["I", 3.5, 0.2],
  ["I", 1, 0.8],
  ["flash", 0.35, 1],
];

/**
 * Where a piece has just landed: its trail and its flash.
 * @param {string} letter @param {import("../messages.js").Cells} cells @param {number} rowsDropped
 * @param {boolean} flashes @returns {Effect}
 */
const impact = (letter, cells, rowsDropped, flashes) => ({
  ms: 190,
  paint(pen, colours, t) {
    pen.globalAlpha = 1 - t;
    const length = Math.min(rowsDropped, LONGEST_TRAIL);
    // Cells are sorted, so each column's last is its top.
    for (const [x, y] of length ? new Map(cells) : []) {
      const streak = pen.createLinearGradient(0, y + 1, 0, y + 1 + length);
      streak.addColorStop(0, `${colours[letter]}4d`);
      streak.addColorStop(1, `${colours[letter]}00`);
      pen.fillStyle = streak;
      pen.fillRect(x, y + 1, 1, length);
    }
    pen.fillStyle = "#ffffff8c";
    for (const [x, y] of flashes ? cells : []) pen.fillRect(x + 0.05, y + 0.05, 0.9, 0.9);
  },
});

/** @param {number[]} rows @returns {Effect} */
const sweep = (rows) => ({
  ms: 280,
  paint(pen, colours, t) {
    const height = 1 - easeOut(t);
    pen.globalAlpha = 0.75 * (1 - t * t);
    pen.fillStyle = colours.flash;
    for (const y of rows) pen.fillRect(0, y + (1 - height) / 2, COLUMNS, height);
  },
});

/**
 * The cleared blocks shrink away from the middle outward, and drift up.
 * @param {[y: number, marks: string][]} rows @param {number} startSize @returns {Effect}
 */
const crumble = (rows, startSize) => ({
  ms: 420,
  paint(pen, colours, t) {
    for (const [y, marks] of rows) {
      for (let x = 0; x < COLUMNS; x++) {
        if (marks[x] === ".") continue;
        const fromMiddle = x + 0.5 - COLUMNS / 2;
        const own = Math.min(1, Math.max(0, 1.35 * t - 0.07 * Math.abs(fromMiddle)));
        const size = startSize * (1 - easeOut(own) * 0.75);
        const lift = easeOut(own) * (0.2 + 1.3 * scatter(x + y * COLUMNS));
        pen.globalAlpha = 1 - own ** 2;
        pen.fillStyle = colours[marks[x]];
        pen.beginPath();
        pen.roundRect(
          x + 0.5 + own * fromMiddle * 0.12 - size / 2,
          y + 0.5 + lift - size / 2,
          size,
          size,
          size / 5,
        );
        pen.fill();
      }
    }
  },
});

/**
 * A bolt for each of a surge's three attacks leaps out of the top, the thicker the more it sends.
 * @param {number} row that it springs from @param {number} rowsSent @returns {Effect}
 */
const surge = (row, rowsSent) => ({
  ms: 620,
  paint(pen, colours, t) {
    const width = Math.min(0.6, 0.16 + 0.025 * rowsSent);
    pen.lineJoin = pen.lineCap = "round";
    for (const bolt of [0, 1, 2]) {
      const own = (t - 0.14 * bolt) / 0.72;
      if (own <= 0 || own >= 1) continue;
      const [tail, head] = [own ** 2, easeOut(Math.min(1, 2.5 * own))].map(
        (share) => row + share * (ROWS - row),
      );
      pen.beginPath();
      for (let y = Math.floor(tail); y <= head; y++)
        pen.lineTo([5, 2, 8][bolt] + (y % 2 ? 1 : -1) * (0.15 + 0.7 * scatter(y + 30 * bolt)), y);
      for (const [colour, times, alpha] of BOLT_LAYERS) {
        Object.assign(pen, { strokeStyle: colours[colour], lineWidth: times * width });
        pen.globalAlpha = alpha * (1 - own ** 2);
        pen.stroke();
      }
    }
  },
});

const EFFECTS = { impact, sweep, crumble, surge, cheer };

/** @param {OffscreenCanvas} canvas */
export function createEffects(canvas) {
  const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d"));
  /** @type {Effect[]} */
  let running = [];
  /** @type {Record<string, string>} */
  let colours = {};

  /** @param {number} now */
  function draw(now) {
    running = running.filter(({ since = now, ms }) => now - since < ms);
    const size = canvas.width / COLUMNS;
    pen.setTransform(size, 0, 0, -size, 0, ROWS * size);
    pen.clearRect(0, 0, COLUMNS, ROWS);
    for (const effect of running) {
      effect.since ??= now;
      pen.save();
      effect.paint(pen, colours, (now - effect.since) / effect.ms);
      pen.restore();
    }
    if (running.length) requestAnimationFrame(draw);
  }

  return {
    /** @param {number} size of a cell, in device pixels @param {Record<string, string>} givenColours */
    resize(size, givenColours) {
      colours = givenColours;
      Object.assign(canvas, { width: COLUMNS * size, height: ROWS * size });
    },
    /** @template {keyof typeof EFFECTS} Name @param {Name} name @param {Parameters<(typeof EFFECTS)[Name]>} args */
    start(name, ...args) {
      if (!running.length) requestAnimationFrame(draw);
      running.push(Reflect.apply(EFFECTS[name], undefined, args));
    },
  };
}
