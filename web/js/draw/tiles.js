/** Each kind of block, painted once at the size in use, in the style sheet's colours. */

import { contextOf } from "./layout.js";
import { colourOf, look } from "./look.js";
import { DOWN, LEFT, RIGHT, STYLES, UP } from "./styles.js";

const SOLID_SIZE = 4; // in device pixels. A gap would leave too little of a block this small
const MARKS = "IJLOSTZX";
const OTHER_COLOURS = ["grid", "text", "flash", "hint", "good", "bad", "muted", "block-edge", "gold"];

/** Marks that tell the pieces apart without colour, as paths in a 10 by 10 cell. @type {Record<string, string>} */
const PATTERNS = {
  I: "M5 2.6v4.2",
  J: "M2.8 4.7h4.4",
  L: "M5 2.5v4.4M2.8 4.7h4.4",
  O: "M7 4.7a2 2 0 1 1-4 0a2 2 0 1 1 4 0",
  S: "M3.2 6.5l3.6-3.6",
  T: "M2.9 6.4L5 2.8l2.1 3.6z",
  Z: "M3.2 2.9l3.6 3.6M3.2 6.5l3.6-3.6",
};

/** @typedef {ReturnType<typeof paintTiles>} Tiles */

/** @param {(dx: number, dy: number) => boolean} isOfThePiece */
const joinsOf = (isOfThePiece) =>
  (isOfThePiece(0, 1) ? UP : 0) |
  (isOfThePiece(1, 0) ? RIGHT : 0) |
  (isOfThePiece(0, -1) ? DOWN : 0) |
  (isOfThePiece(-1, 0) ? LEFT : 0);

/** @param {number} size of a cell, in device pixels @param {string} [style] if not the player's */
export function paintTiles(size, style = look.blocks ?? "") {
  const colours = Object.fromEntries([...MARKS, ...OTHER_COLOURS].map((name) => [name, colourOf(name)]));
  const paint = STYLES[style] ?? STYLES.glazed; // a damaged setting shows until Python has set it aside
  const isJoined = paint === STYLES.joined;
  const inset = size < 12 ? 0 : Math.max(1, Math.round(size / 32));
  // A column for each mark, and a row for each way that a block can be joined.
  const ways = isJoined ? 16 : 1;
  const sheet = Object.assign(document.createElement("canvas"), {
    width: size * MARKS.length,
    height: size * ways,
  });
  const pen = contextOf(sheet);
  for (const [column, mark] of [...MARKS].entries()) {
    for (let joins = 0; joins < ways; joins++) {
      pen.save();
      pen.translate(column * size, joins * size);
      pen.clip(new Path2D(`M0 0H${size}V${size}H0z`));
      // Garbage, or a very small block, would pass for an empty cell if it were see-through.
      const own = paint === STYLES.glass && (mark === "X" || !inset) ? STYLES.flat : paint;
      if (size > SOLID_SIZE) own(pen, { size, inset, colour: colours[mark], joins });
      else Object.assign(pen, { fillStyle: colours[mark] }).fillRect(0, 0, size, size);
      Object.assign(pen, { strokeStyle: colours["block-edge"], lineWidth: inset });
      if (inset) pen.stroke();
      if (look.patterns === "true" && mark in PATTERNS) {
        const strokeStyle = own === STYLES.glass ? colours.text : "#000000c4";
        pen.scale(size / 10, size / 10);
        Object.assign(pen, { strokeStyle, lineWidth: 1.05, lineCap: "round", lineJoin: "round" });
        pen.stroke(new Path2D(PATTERNS[mark]));
      }
      pen.restore();
    }
  }

  /** @param {CanvasDrawImage} target @param {string} mark @param {number} joins @param {number} left @param {number} top */
  const stamp = (target, mark, joins, left, top) =>
    target.drawImage(sheet, MARKS.indexOf(mark) * size, joins * size, size, size, left, top, size, size);

  return {
    size,
    colours,
    /**
     * `left` and `top` are those of the cell at 0, 0. Cells count upward.
     * @param {CanvasDrawImage} target @param {string} mark @param {import("../messages.js").Cells} cells
     * @param {number} left @param {number} top
     */
    drawPiece(target, mark, cells, left, top) {
      for (const [x, y] of cells) {
        const joins = isJoined
          ? joinsOf((dx, dy) => cells.some(([a, b]) => a === x + dx && b === y + dy))
          : 0;
        stamp(target, mark, joins, left + x * size, top - y * size);
      }
    },
    /**
     * Neighbours of one mark are one piece, unless they differ in `pieces`, which is laid out as `floorUp` is.
     * @param {CanvasDrawImage} target @param {string[]} floorUp @param {string[]} pieces
     * @param {number} left @param {number} top
     */
    drawStack(target, floorUp, pieces, left, top) {
      floorUp.forEach((row, y) => {
        for (let x = 0; x < row.length; x++) {
          if (row[x] === ".") continue;
          const joins = isJoined
            ? joinsOf(
                (dx, dy) =>
                  floorUp[y + dy]?.[x + dx] === row[x] && pieces[y + dy]?.[x + dx] === pieces[y]?.[x],
              )
            : 0;
          stamp(target, row[x], joins, left + x * size, top - y * size);
        }
      });
    },
  };
}
