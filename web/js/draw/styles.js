/** The styles of block. Each paints one cell of `size` device pixels, from the pen's origin. */

/** The sides on which a block goes on into the rest of its piece, as bits. */
export const [UP, RIGHT, DOWN, LEFT] = [1, 2, 4, 8];

/**
 * @typedef {object} Cell
 * @property {number} size
 * @property {number} inset the gap that is left on each side
 * @property {string} colour
 * @property {number} joins
 */
/** @typedef {(pen: CanvasRenderingContext2D, cell: Cell) => void} Style It leaves its outline as the path. */

const SHADE = "#00000047";

/** @param {Cell} cell @param {number} share of its size */
const radiusOf = ({ size, inset }, share) => (inset ? size * share : 0);
/** A block too small for a gap all round still has a pixel between it and the next. @param {Cell} cell */
const sideOf = ({ size, inset }) => size - (inset ? 2 * inset : 1);

/**
 * @param {CanvasRenderingContext2D} pen @param {string | CanvasGradient} fill
 * @param {[x: number, y: number, width: number, height: number]} box @param {number | number[]} radii
 */
function slab(pen, fill, box, radii) {
  pen.fillStyle = fill;
  pen.beginPath();
  pen.roundRect(...box, radii);
  pen.fill();
}

/** @param {CanvasRenderingContext2D} pen @param {number} size @param {[at: number, colour: string][]} stops */
function downward(pen, size, stops) {
  const gradient = pen.createLinearGradient(0, 0, 0, size);
  for (const stop of stops) gradient.addColorStop(...stop);
  return gradient;
}

/** A lit face on a darker lip. @type {Style} */
function glazed(pen, cell) {
  const { size, inset, colour } = cell;
  const [side, radius] = [sideOf(cell), radiusOf(cell, 0.17)];
  // biome-ignore format: a table
  const sheen = downward(pen, size, [[0, "#ffffff4d"], [0.12, "#ffffff21"], [0.9, "#ffffff00"]]);
  for (const fill of [colour, SHADE]) slab(pen, fill, [inset, inset, side, side], radius);
  for (const fill of [colour, sheen])
    slab(pen, fill, [inset, inset, side, side - Math.round(size * 0.11)], radius);
}

/** @type {Style} */
function flat(pen, cell) {
  slab(pen, cell.colour, [cell.inset, cell.inset, sideOf(cell), sideOf(cell)], radiusOf(cell, 0.07));
}

/** A piece is one shape: a block runs on past each side that is joined, and is cut off there. @type {Style} */
function joined(pen, cell) {
  const { size, inset, colour, joins } = cell;
  const [top, right, bottom, left] = [UP, RIGHT, DOWN, LEFT].map((side) => (joins & side ? -size : inset));
  const [width, height] = [size - left - right, size - top - bottom];
  const [radius, lip] = [radiusOf(cell, 0.24), Math.round(size * 0.13)];
  const shine = Math.max(1, Math.round(size * 0.07));
  for (const fill of [colour, SHADE]) slab(pen, fill, [left, top, width, height], radius);
  for (const fill of [colour, "#ffffff66"]) slab(pen, fill, [left, top, width, height - lip], radius);
  slab(pen, colour, [left, top + shine, width, height - lip - shine], radius);
  pen.beginPath();
  pen.roundRect(left, top, width, height, radius);
}

/** Four facets round a flat top, lit from the upper left. @type {Style} */
function gem(pen, cell) {
  const { size, inset, colour } = cell;
  const [side, radius] = [sideOf(cell), radiusOf(cell, 0.08)];
  const bevel = Math.round(side * 0.2);
  slab(pen, colour, [inset, inset, side, side], radius);
  pen.save();
  pen.clip();
  pen.translate(inset + side / 2, inset + side / 2);
  for (const light of ["#ffffff73", "#00000026", "#00000059", "#ffffff30"]) {
    pen.fillStyle = light;
    pen.fill(new Path2D(`M0 0L${-size} ${-size}H${size}z`));
    pen.rotate(Math.PI / 2);
  }
  pen.restore();
  // biome-ignore format: a table
  const sheen = downward(pen, size, [[0.2, "#ffffff38"], [0.8, "#ffffff00"]]);
  for (const fill of [colour, sheen])
    slab(pen, fill, [inset + bevel, inset + bevel, side - 2 * bevel, side - 2 * bevel], 0);
  pen.beginPath();
  pen.roundRect(inset, inset, side, side, radius);
}

/** A bright rim round a tinted pane. @type {Style} */
function glass(pen, cell) {
  const { size, inset, colour } = cell;
  const [side, rim] = [sideOf(cell), Math.max(1, Math.round(size * 0.11))];
  const [outer, inner] = [radiusOf(cell, 0.22), radiusOf(cell, 0.12)];
  slab(pen, colour, [inset, inset, side, side], outer);
  pen.globalCompositeOperation = "destination-out";
  // biome-ignore format: a table
  const clearing = downward(pen, size, [[0, "#00000066"], [1, "#000000b3"]]);
  slab(pen, clearing, [inset + rim, inset + rim, side - 2 * rim, side - 2 * rim], inner);
  pen.globalCompositeOperation = "source-over";
  pen.beginPath();
  pen.roundRect(inset, inset, side, side, outer);
}

/** A round sweet, with a spot of light. @type {Style} */
function bubble(pen, cell) {
  const { size, inset, colour } = cell;
  const side = sideOf(cell);
  // biome-ignore format: a table
  const depth = downward(pen, size, [[0, "#ffffff40"], [0.5, "#00000000"], [1, SHADE]]);
  for (const fill of [colour, depth]) slab(pen, fill, [inset, inset, side, side], side * 0.42);
  slab(pen, "#ffffffb3", [size * 0.24, size * 0.18, size * 0.26, size * 0.16], size);
  pen.beginPath();
  pen.roundRect(inset, inset, side, side, side * 0.42);
}

/** A toy brick, seen from above. @type {Style} */
function brick(pen, cell) {
  const { size, colour } = cell;
  glazed(pen, cell);
  /** @param {string} fill @param {number} drop */
  const stud = (fill, drop) =>
    slab(pen, fill, [size * 0.27, size * (0.2 + drop), size * 0.46, size * 0.46], size);
  stud(SHADE, 0.07);
  for (const fill of [colour, "#ffffff4d"]) stud(fill, 0);
  flat(pen, { ...cell, colour: "#0000" });
}

/** Eight dots a side, as on an old console. @type {Style} */
function pixel(pen, cell) {
  const dot = sideOf(cell) / 8;
  /** @param {string} fill @param {number[]} box in dots */
  function dots(fill, ...box) {
    const [x, y, wide, tall] = box.map((each) => Math.round(each * dot));
    slab(pen, fill, [cell.inset + x, cell.inset + y, wide, tall], 0);
  }
  for (const fill of [cell.colour, "#00000066"]) dots(fill, 0, 0, 8, 8);
  dots(cell.colour, 0, 0, 7, 7);
  dots("#ffffffcc", 1, 1, 2, 1);
  dots("#ffffffcc", 1, 2, 1, 1);
  dots("#00000026", 3, 3, 3, 3);
  dots("#0000", 0, 0, 8, 8);
}

/** By the values of the `blocks` setting. @type {Record<string, Style>} */
export const STYLES = { glazed, joined, flat, gem, glass, bubble, brick, pixel };
