/** Celebrations, in five sizes. Each is longer, fuller and brighter than the one before. */

import { COLUMNS, WELL_ROWS } from "../draw/layout.js";
import { easeOut, scatter } from "../draw/scatter.js";

/** @typedef {(pen: OffscreenCanvasRenderingContext2D, tint: (n: number) => string, t: number, size: number) => void} Part */

/** Two streaks run up the walls. @type {Part} */
function streaks(pen, tint, t) {
  const head = WELL_ROWS * easeOut(t);
  const streak = pen.createLinearGradient(0, head - 9, 0, head);
  streak.addColorStop(0, `${tint(0)}00`);
  streak.addColorStop(1, tint(0));
  Object.assign(pen, { fillStyle: streak, globalAlpha: 1 - t * t });
  for (const x of [-COLUMNS / 2, COLUMNS / 2 - 0.18]) pen.fillRect(x, head - 9, 0.18, 9);
}

/** @type {Part} */
function sparks(pen, tint, t, size) {
  pen.globalAlpha = Math.min(1, 2.5 * (1 - t));
  for (let n = 1; n <= 14 + 3 * size * size; n++) {
    const side = 0.12 + (0.14 + 0.03 * size) * scatter(n + 0.3);
    const x = (scatter(n) - 0.5) * COLUMNS * (0.6 + 0.4 * easeOut(t));
    const y = (3 + (5 + 2.4 * size) * scatter(n + 0.7)) * easeOut(t) - 0.8 * size * t * t;
    pen.fillStyle = tint(n);
    pen.fillRect(x, y, side, side);
  }
}

/** Ripples from the clear. @type {Part} */
function rings(pen, tint, t, size) {
  for (let n = 0; n < Math.min(size, 3); n++) {
    const own = Math.max(0, (t - 0.12 * n) / (1 - 0.12 * n));
    Object.assign(pen, { strokeStyle: tint(n), globalAlpha: 0.55 * (1 - own), lineWidth: 0.2 * (1.2 - own) });
    pen.beginPath();
    pen.arc(0, 0, (6 + size) * easeOut(own), 0, 2 * Math.PI);
    pen.stroke();
  }
}

/** Arrows that climb the well. @type {Part} */
function chevrons(pen, tint, t) {
  for (let n = 0; n < 3; n++) {
    const y = 16 * easeOut(t) - 1.6 * n;
    Object.assign(pen, { strokeStyle: tint(n), globalAlpha: 0.5 * (1 - t), lineWidth: 0.45 });
    pen.stroke(new Path2D(`M-3.5 ${y}l3.5 2l3.5-2`));
  }
}

/** A slow fan of light. @type {Part} */
function rays(pen, tint, t) {
  pen.save();
  pen.globalAlpha = 0.2 * Math.sin(Math.PI * t);
  pen.rotate(0.4 * t);
  for (let n = 0; n < 14; n++) {
    pen.fillStyle = tint(n);
    pen.fill(new Path2D("M0 0l-2 22h4z"));
    pen.rotate(Math.PI / 7);
  }
  pen.restore();
}

/** @type {Part} */
function fireworks(pen, tint, t) {
  for (let burst = 0; burst < 5; burst++) {
    const own = (t - 0.12 * burst) / 0.5;
    if (own <= 0 || own >= 1) continue;
    Object.assign(pen, { fillStyle: tint(burst), globalAlpha: 1 - own * own });
    for (let n = 0; n < 18; n++) {
      const [angle, reach] = [(n * Math.PI) / 9, (n % 2 ? 2.4 : 1.5) * easeOut(own)];
      const [x, y] = [
        (burst % 2 ? 2.2 : -2.2) + reach * Math.cos(angle),
        5 + 2 * burst + reach * Math.sin(angle),
      ];
      pen.fillRect(x, y - own, 0.24, 0.24);
    }
  }
}

/** What each size has, beside the streaks and the sparks. */
const PARTS = [[], [rings], [rings, chevrons], [rays, rings], [rays, rings, fireworks]];

/**
 * @param {number} size @param {number} row that it springs from @param {string[]} tints names of colours
 * @param {number} ms @returns {import("./effects.js").Effect}
 */
export const cheer = (size, row, tints, ms) => ({
  ms,
  paint(pen, colours, t) {
    pen.translate(COLUMNS / 2, row);
    for (const part of [...PARTS[size - 1], streaks, sparks])
      part(pen, (n) => colours[tints[n % tints.length]], t, size);
  },
});
