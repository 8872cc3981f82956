/** One well, on three canvases: the stack, which changes once a piece; the effects; and the falling piece. */

import { all, byClass } from "../ui/dom.js";
import { createEffects } from "./effects.js";
import { COLUMNS, contextOf, ROWS, sizeCanvas, WELL_ROWS } from "./layout.js";
import { look } from "./look.js";
import { paintStill } from "./still.js";
import { createThud } from "./thud.js";
import { paintTiles } from "./tiles.js";

/** @import { Cells, Mark, Mood } from "../messages.js" */
/** @typedef {[letter: string, cells: Cells, ghost: Cells, dimming: number]} Piece */

const PLAN_OPACITY = 0.4;
const GEM = new Path2D("M2.9 1.6h4.2L9 4.1 5 8.8 1 4.1zM1 4.1h8M3.7 4.1 5 8.8l1.3-4.7");

/** @param {HTMLElement} element @param {import("./offscreen.js").Offscreen} [offscreen] if it has effects */
export function createWell(element, offscreen) {
  const [stack, live] = /** @type {HTMLCanvasElement[]} */ (all(".stack, .live", element));
  const livePen = contextOf(live);
  const thud = createThud(byClass("well-body", element));
  const effects = offscreen && createEffects(byClass("effects", element), offscreen);
  let tiles = paintTiles(1);
  /** @type {string[]} */
  let rows = [];
  /** Which piece each block came from. @type {string[]} */
  let pieces = [];
  /** @type {Piece | null} */
  let piece = null;
  /** @type {Mark[]} */
  let marks = [];
  /** Only these are wiped, so that the compositor need not put the whole well together again. */
  let drawnColumns = [0, 0];
  let stackChanged = false;
  let liveChanged = false;

  const top = (/** @type {number} */ y) => (ROWS - 1 - y) * tiles.size;

  /** @param {OffscreenCanvasRenderingContext2D} stackPen */
  function drawStack(stackPen) {
    const { size, colours } = tiles;
    if (look.grid === "true" && size > 11) {
      const line = Math.max(1, Math.round(size / 40));
      stackPen.fillStyle = colours.grid;
      for (let x = 1; x < COLUMNS; x++)
        stackPen.fillRect(x * size, top(WELL_ROWS - 1), line, WELL_ROWS * size);
      for (let y = 0; y < WELL_ROWS - 1; y++) stackPen.fillRect(0, top(y), COLUMNS * size, line);
    }
    tiles.drawStack(stackPen, rows, pieces, 0, top(0));
  }

  /** Trace the edge of a group of cells, just inside it. @param {Cells} cells @param {string} colour @param {number} fill */
  function outline(cells, colour, fill) {
    const { size } = tiles;
    const line = Math.max(2, Math.round(size / 13));
    const has = (/** @type {number} */ x, /** @type {number} */ y) =>
      cells.some(([a, b]) => a === x && b === y);
    livePen.fillStyle = colour;
    for (const [x, y] of cells) {
      livePen.globalAlpha = fill;
      livePen.fillRect(x * size, top(y), size, size);
      livePen.globalAlpha = 1;
      const [near, far] = [0, size - line];
      if (!has(x - 1, y)) livePen.fillRect(x * size, top(y), line, size);
      if (!has(x + 1, y)) livePen.fillRect(x * size + far, top(y), line, size);
      if (!has(x, y + 1)) livePen.fillRect(x * size, top(y), size, line);
      if (!has(x, y - 1)) livePen.fillRect(x * size, top(y) + far, size, line);
      for (const dx of [-1, 1]) {
        for (const dy of [-1, 1]) {
          const isInnerCorner = has(x + dx, y) && has(x, y + dy) && !has(x + dx, y + dy);
          if (isInnerCorner)
            livePen.fillRect(x * size + (dx > 0 ? far : near), top(y) + (dy > 0 ? near : far), line, line);
        }
      }
    }
  }

  /** A planned piece's place in the order. @param {string} number @param {Cells} cells */
  function drawNumber(number, [[x, y]]) {
    const { size, colours } = tiles;
    livePen.font = `700 ${0.7 * size}px Outfit, system-ui, sans-serif`;
    livePen.textAlign = "center";
    livePen.fillStyle = colours.text;
    livePen.fillText(number, (x + 0.5) * size, top(y) + 0.75 * size);
  }

  /** A cut stone, set in a block. Its shape tells it apart, as well as its colour. @param {Cells} cells */
  function drawGems(cells) {
    const { size, colours } = tiles;
    for (const [x, y] of cells) {
      livePen.setTransform(size / 10, 0, 0, size / 10, x * size, top(y));
      Object.assign(livePen, { fillStyle: colours.gold, strokeStyle: "#3a2600", lineWidth: 0.55 });
      livePen.fill(GEM);
      livePen.stroke(GEM);
    }
    livePen.resetTransform();
  }

  /** @param {Mark} mark */
  function drawMark([style, cells]) {
    if (style === "target") outline(cells, tiles.colours.hint, 0.3);
    else if (style === "gem") drawGems(cells);
    else if (style === "outline") outline(cells, tiles.colours.good, 0.16);
    else if (style === "cursor") outline(cells, tiles.colours.hint, 0);
    else if (style === "fault") outline(cells, tiles.colours.bad, 0.35);
    else if (Number(style)) drawNumber(style, cells);
    else {
      livePen.globalAlpha = PLAN_OPACITY;
      tiles.drawPiece(livePen, style, cells, 0, top(0));
      livePen.globalAlpha = 1;
    }
  }

  function drawLive() {
    const { size, colours } = tiles;
    const [left, right] = drawnColumns;
    livePen.clearRect(left * size, 0, (right + 1 - left) * size, ROWS * size);
    const xs = piece && !marks.length ? piece[1].map(([x]) => x) : [0, COLUMNS - 1];
    drawnColumns = [Math.min(...xs), Math.max(...xs)];
    marks.forEach(drawMark);
    if (!piece) return;
    const [letter, cells, ghost, dimming] = piece;
    outline(ghost, look.contrast === "high" ? colours.text : colours[letter], 0.1);
    livePen.globalAlpha = 1 - 0.5 * dimming;
    tiles.drawPiece(livePen, letter, cells, 0, top(0));
    livePen.globalAlpha = 1;
    // A kick or a clutch can lift a piece out of sight. Its columns then show along the top edge.
    livePen.fillStyle = colours[letter];
    for (const [x, y] of cells) if (y >= ROWS) livePen.fillRect(x * size, 0, size, size / 4);
  }

  return {
    element,
    effects,
    /** @param {number} cell */
    resize(cell) {
      element.style.setProperty("--cell", `${cell}px`);
      tiles = paintTiles([stack, live].map((canvas) => sizeCanvas(canvas, cell, COLUMNS, ROWS))[0]);
      effects?.resize(tiles);
      stackChanged = liveChanged = true;
    },
    tiles: () => tiles,
    draw() {
      if (stackChanged) paintStill(stack, drawStack);
      if (liveChanged) drawLive();
      if (liveChanged) thud.endIfOver();
      stackChanged = liveChanged = false;
    },
    /** @param {string[]} floorUp @param {string[]} givenPieces */
    setStack(floorUp, givenPieces) {
      [rows, pieces, stackChanged] = [floorUp, givenPieces, true];
    },
    /** @param {Piece | null} givenPiece @param {Mark[]} givenMarks */
    setLive(givenPiece, givenMarks) {
      [piece, marks, liveChanged] = [givenPiece, givenMarks, true];
    },
    thud: thud.start,
    /** The well kicks back as a surge leaves it. */
    recoil: () =>
      element.animate({ translate: ["0 0", "0 1.8%", "0 -0.5%", "0 0"], offset: [0, 0.2, 0.6] }, 380),
    /** @param {Mood} mood @param {number} waiting rows of garbage @param {number} ready of those, to rise */
    setRim(mood, waiting, ready) {
      element.dataset.mood = mood;
      byClass("meter", element).classList.toggle("filled", waiting > 0);
      const [waitingBar, readyBar] = all(".meter i", element);
      waitingBar.style.scale = `1 ${Math.min(1, waiting / WELL_ROWS)}`;
      readyBar.style.scale = `1 ${Math.min(1, ready / WELL_ROWS)}`;
    },
  };
}
