/** A column or a row of small pieces: the hold, or the next ones. */

import { _ } from "../ui/text.js";
import { sizeCanvas } from "./layout.js";
import { paintStill } from "./still.js";
import { paintTiles } from "./tiles.js";

const SLOT_WIDTH = 4; // in cells
const SLOT_HEIGHT = 2.75;
export const SLOT_IN_A_ROW = 4.5;

/** @typedef {[letter: string, cells: import("../messages.js").Cells]} Preview */

/**
 * @param {HTMLElement} element @param {(letters: string) => string} describe for a screen reader
 * @param {boolean} [isRow]
 */
export function createPreviews(element, describe, isRow = false) {
  const canvas = /** @type {HTMLCanvasElement} */ (element);
  let tiles = paintTiles(1);
  /** @type {Preview[]} */
  let pieces = [];
  let cell = 1;
  let slots = element.parentElement?.hidden ? 0 : 1;
  let room = Infinity; // the most slots that fit
  let dimmed = false;
  /** @type {number | null} */
  let bagEnd = null;
  let changed = false;

  const slotWidth = isRow ? SLOT_IN_A_ROW : SLOT_WIDTH;

  /** @param {number} givenCell */
  function resize(givenCell, givenRoom = room) {
    [cell, room] = [givenCell, givenRoom];
    const [across, down] = isRow ? [Math.min(slots, room), 1] : [1, slots];
    tiles = paintTiles(sizeCanvas(canvas, cell, slotWidth * across, SLOT_HEIGHT * down));
    changed = true;
  }

  /** @param {OffscreenCanvasRenderingContext2D} pen */
  function paint(pen) {
    const { size } = tiles;
    pen.globalAlpha = dimmed ? 0.3 : 1;
    pieces.forEach(([letter, cells], slot) => {
      const xs = cells.map(([x]) => x);
      const ys = cells.map(([, y]) => y);
      const [column, row] = isRow ? [slot, 0] : [0, slot];
      const left = slotWidth * (column + 0.5) - (Math.min(...xs) + Math.max(...xs) + 1) / 2;
      const top = SLOT_HEIGHT * (row + 0.5) + (Math.min(...ys) + Math.max(...ys) - 1) / 2;
      tiles.drawPiece(pen, letter, cells, Math.round(left * size), Math.round(top * size));
    });
    if (bagEnd === null) return;
    const line = Math.max(2, Math.round(size / 8));
    pen.fillStyle = tiles.colours.muted;
    pen.fillRect(0, Math.round((bagEnd / slots) * (canvas.height - line)), canvas.width, line);
  }

  return {
    resize,
    /**
     * Returns whether the number of slots has changed.
     * @param {Preview[]} givenPieces @param {number} givenSlots @param {boolean} isDimmed @param {number | null} givenBagEnd
     */
    show(givenPieces, givenSlots, isDimmed, givenBagEnd) {
      const resizes = slots !== givenSlots;
      [pieces, slots, dimmed, bagEnd, changed] = [givenPieces, givenSlots, isDimmed, givenBagEnd, true];
      if (resizes) resize(cell);
      if (resizes) /** @type {HTMLElement} */ (canvas.parentElement).hidden = !slots;
      const words = pieces.map(([letter]) => letter);
      if (bagEnd !== null) words.splice(bagEnd, 0, _("end of bag"));
      canvas.setAttribute("aria-label", describe(words.join(", ")));
      return resizes;
    },
    draw() {
      if (!changed) return;
      changed = false;
      paintStill(canvas, paint);
    },
  };
}
