/** Fits the well, as large as it can be, into the space that the style sheet leaves for it. */

export const COLUMNS = 10;
export const ROWS = 22; // the well and the two spawn rows
export const WELL_ROWS = 20;

const LARGEST_CELL = 64;
const NARROW_SIDE = 2.55; // in cells
const WIDE_SIDE = 4.4;
const NARROWEST_SIDE_PX = 50;
const STRIP_SIDE = 2.9; // any wider, and what it holds would be taller than the well
const STRIP_PX = 46;
const WORTH_A_STRIP = 1.04;
const GAP = 0.28;
const WIDE_GAP = 0.8;
const DUEL_SCALE = 0.8; // of an opponent's well to the player's
const IN_COLUMN_SCALE = 0.3;
const RIMS_PX = 4; // of a small well, which lie outside its cells
const HEAD_ROWS = 4; // an opponent's name, hold and next pieces
const PREVIEW_ROWS = 16.5; // the hold and five next pieces, in their own cells
const COLUMN_WORDS_PX = 110; // labels and the goal, which don't shrink with the well
const COLUMN_WORDS_BY_A_CROWD_PX = 200;
const SMALLEST_CELL = 4; // at which a piece can still be made out
const CROWD_IN_STRIP_PX = 365; // with the figures and the button of a free-for-all
const SIDE_BY_A_CROWD = 3;
const SMALLER_BY_A_CROWD = 0.87;
const ROOMY_CELL = 28; // a well that is smaller never gives way
const TINY_CELL = 5.5; // under it, a well has no room for a name

/** @typedef {"well" | "well and pieces" | "crowd"} Others What is shown of the other players. */

/**
 * @typedef {object} Layout Lengths are CSS pixels; cells are a whole number of device pixels.
 * @property {"flanked" | "strip" | "duel"} arrangement
 * @property {number} cell
 * @property {number} side
 * @property {number} gap
 * @property {number} previewCell
 * @property {number} otherCell of a lone opponent's well
 */

/**
 * "flanked" has a column on each side of the well; "strip" has one, and the figures along the top; "duel" is
 * flanked, with room for the opponent's well at nearly full size.
 * @param {number} width @param {number} height @param {number} ratio @param {Others} [others]
 * @returns {Layout}
 */
export function fit(width, height, ratio, others) {
  const snap = (/** @type {number} */ length) => Math.max(1, Math.floor(length * ratio)) / ratio;
  /** @param {number} sides @param {number} above */
  const cellFor = (sides, above) =>
    Math.min(
      LARGEST_CELL,
      (height - above) / ROWS,
      width / (COLUMNS + sides * (NARROW_SIDE + GAP)),
      (width - sides * NARROWEST_SIDE_PX) / (COLUMNS + sides * GAP),
    );
  const otherRows = others === "well" ? ROWS : ROWS + HEAD_ROWS;
  const loneHeight = others ? otherRows * IN_COLUMN_SCALE * cellFor(1, STRIP_PX) : 0;
  const othersHeight = others === "crowd" ? CROWD_IN_STRIP_PX : loneHeight;
  const stripPreview = (height - STRIP_PX - COLUMN_WORDS_PX - othersHeight) / PREVIEW_ROWS;
  const suitsStrip = stripPreview >= SMALLEST_CELL || cellFor(2, 0) < SMALLEST_CELL;
  const inStrip = suitsStrip && cellFor(1, STRIP_PX) > cellFor(2, 0) * WORTH_A_STRIP;
  const columnWords = others === "crowd" ? COLUMN_WORDS_BY_A_CROWD_PX : COLUMN_WORDS_PX;
  const tallestPreview = inStrip ? stripPreview : (height - columnWords) / PREVIEW_ROWS;
  const cell = snap(inStrip ? cellFor(1, STRIP_PX) : cellFor(2, 0));
  const duelRoom = (COLUMNS * DUEL_SCALE + WIDE_GAP) * cell;
  const inDuel =
    others && others !== "crowd" && width >= (COLUMNS + 2 * (WIDE_SIDE + WIDE_GAP)) * cell + duelRoom;
  const room = (width - COLUMNS * cell) / (inStrip ? 1 : 2);
  const gap = snap(Math.min(WIDE_GAP * cell, Math.max(GAP * cell, room - WIDE_SIDE * cell)));
  const side = snap(
    Math.min(room - gap, Math.max((inStrip ? STRIP_SIDE : WIDE_SIDE) * cell, NARROWEST_SIDE_PX)),
  );
  return {
    arrangement: inDuel ? "duel" : inStrip ? "strip" : "flanked",
    cell,
    side,
    gap,
    previewCell: snap(
      Math.min(side / 4.7, cell * (others === "crowd" ? 0.62 : 0.8), Math.max(SMALLEST_CELL, tallestPreview)),
    ),
    otherCell: snap(
      inDuel ? cell * DUEL_SCALE : Math.min((side - RIMS_PX) / COLUMNS, cell * IN_COLUMN_SCALE),
    ),
  };
}

/**
 * Layouts that leave more and more room at the sides: this one, one with narrow columns, and one with a smaller well.
 * @param {Layout} layout @param {number} ratio @returns {Layout[]}
 */
export function givingWay(layout, ratio) {
  const snap = (/** @type {number} */ length) => Math.floor(length * ratio) / ratio;
  /** @param {number} cell */
  function narrow(cell) {
    const side = Math.min(layout.side, snap(Math.max(SIDE_BY_A_CROWD * cell, NARROWEST_SIDE_PX)));
    const previewCell = Math.min(layout.previewCell, snap(side / 4.7));
    return { ...layout, cell, side, gap: snap(GAP * cell), previewCell };
  }
  const smaller = snap(SMALLER_BY_A_CROWD * layout.cell);
  return [layout, narrow(layout.cell), ...(smaller >= ROOMY_CELL ? [narrow(smaller)] : [])];
}

/**
 * The largest wells of which a grid of `count` fits this room. Each has a head for its name.
 * @param {number} count @param {number} width @param {number} height @param {number} ratio @param {number} ownCell
 */
export function fitCrowd(count, width, height, ratio, ownCell) {
  for (let pixels = Math.floor(DUEL_SCALE * ownCell * ratio); ; pixels--) {
    const cell = Math.max(1, pixels) / ratio;
    const isTiny = cell < TINY_CELL;
    const head = Math.round(Math.min(30, Math.max(isTiny ? 12 : 16, (isTiny ? 3.5 : 1.9) * cell)));
    const gap = Math.round(Math.max(isTiny ? 4 : 8, cell)); // the rims lie in it
    const across = Math.floor((width + gap - (isTiny ? 0 : RIMS_PX)) / (COLUMNS * cell + gap));
    const down = Math.floor((height + gap) / (ROWS * cell + head + gap));
    const fits = across > 0 && across * down >= count;
    if (fits || pixels <= 1) {
      const columns = fits ? Math.ceil(count / down) : 2;
      const tall = Math.ceil(count / columns) * (ROWS * cell + head + gap) - gap;
      return { fits, cell, isTiny, head, gap, columns, tall };
    }
  }
}

/**
 * Give a canvas exactly one pixel for each of the screen's. Returns a cell's size in those pixels.
 * @param {HTMLCanvasElement} canvas @param {number} cell @param {number} columns @param {number} rows
 */
export function sizeCanvas(canvas, cell, columns, rows) {
  const size = Math.round(cell * devicePixelRatio);
  canvas.width = Math.round(size * columns);
  canvas.height = Math.round(size * rows);
  fitCanvas(canvas, canvas.width, canvas.height);
  return size;
}

/** Show a canvas on so many of the screen's pixels. @param {HTMLElement} canvas @param {number} width @param {number} height */
export function fitCanvas({ style }, width, height) {
  style.width = `${width / devicePixelRatio}px`;
  style.height = `${height / devicePixelRatio}px`;
}

/** @param {HTMLCanvasElement} canvas */
export const contextOf = (canvas) => /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
