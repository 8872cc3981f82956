// Cuts ranges of code and data out of a program, without leaving anything that stays short of what it uses.
//
// 1. A function stays if a wanted export, or a function that stays, calls it.
// 2. The table keeps every function outside the dropped code.
// 3. It also keeps one inside, if its place in the table occurs as a number in code or data that stays: the
//    linker merges identical functions, so one may serve two libraries. Not if it needs dropped data, though,
//    as a merged function can use only what both libraries could.
// 4. No number in what stays may be an address in dropped data. If one is, nothing is cut.

import binaryen from "binaryen";
import { constant, Misfit } from "./program.mjs";

/**
 * @typedef {import("./program.mjs").Program} Program
 * @typedef {import("./program.mjs").Range} Range
 * @typedef {import("./program.mjs").Routine} Routine
 * @typedef {object} Dropped
 * @property {Range[]} code
 * @property {Range[]} data
 * @property {number} tablesFrom data begins with short texts, and from here has long ones and tables of numbers
 * @property {number} pointersFrom only from here on can it hold a pointer
 * @property {number[]} harmless numbers that only look like uses of dropped data
 */

const TRAP = "dropped";

/** @param {Range[]} ranges @param {number} number */
export const isIn = (ranges, number) => ranges.some(([from, upTo]) => from <= number && number < upTo);

/**
 * Changes `program.wasm`, whose memory becomes `program.memory`.
 * @param {Program} program
 * @param {Dropped} dropped
 * @param {(name: string) => boolean} isWanted of an export
 */
export function cut({ wasm, routines, exports, memory }, dropped, isWanted) {
  for (const [from, upTo] of [...dropped.code, ...dropped.data]) {
    if (from >= upTo) throw new Misfit(`it is linked in another order: a range runs from ${from} to ${upTo}`);
  }
  for (const [from, upTo] of dropped.data) memory.fill(0, from, upTo);
  const isLost = (/** @type {number} */ number) =>
    isIn(dropped.data, number) && !dropped.harmless.includes(number);
  const inside = routines.filter((_routine, place) => isIn(dropped.code, place));
  const isInside = new Set(inside.map(({ name }) => name));
  const broken = needing(isLost, inside);

  const segment = binaryen.getElementSegmentInfo(wasm.getElementSegmentByIndex(0));
  const table = [...Array(constant(segment.offset)).fill(TRAP), ...segment.data];
  const pointedAt = (/** @type {number[]} */ numbers) =>
    numbers.map((number) => table[number]).filter((name) => isInside.has(name) && !broken.has(name));

  const unwanted = exports.filter(({ name, value }) => !isWanted(name) || isInside.has(value));
  const roots = exports.filter((each) => each.kind === binaryen.ExternalFunction && !unwanted.includes(each));
  const pointers = words(memory.subarray(dropped.pointersFrom));
  const byName = new Map(routines.map((routine) => [routine.name, routine]));
  const staying = new Set([
    ...roots.map(({ value }) => value),
    ...segment.data.filter((name) => !isInside.has(name)),
    ...pointedAt(pointers),
  ]);
  const used = new Set(pointers);
  for (const name of staying) {
    const { calls, numbers } = /** @type {Routine} */ (byName.get(name));
    for (const each of [...calls, ...pointedAt(numbers)]) staying.add(each);
    for (const number of numbers) used.add(number);
  }

  const lost = [...used].filter(isLost).sort((a, b) => a - b);
  if (lost.length) throw new Misfit(`what stays may use dropped data, at ${lost.join(", ")}`);

  for (const { name } of unwanted) wasm.removeExport(name);
  wasm.addFunction(TRAP, binaryen.none, binaryen.none, [], wasm.unreachable());
  wasm.removeElementSegment(segment.name);
  const entries = segment.data.map((name) => (staying.has(name) ? name : TRAP));
  wasm.addActiveElementSegment(segment.table, segment.name, entries, segment.offset);
  const { initial, max } = wasm.getMemoryInfo();
  wasm.setMemory(initial, max ?? -1, null, segmentsOf(memory, wasm));
  wasm.runPasses(["remove-unused-module-elements"]);
}

/**
 * The names of the routines that use a lost address, themselves or through a call.
 * @param {(number: number) => boolean} isLost
 * @param {Routine[]} routines
 */
function needing(isLost, routines) {
  const names = new Set();
  const isNeeding = (/** @type {Routine} */ { calls, numbers }) =>
    calls.some((name) => names.has(name)) || numbers.some(isLost);
  for (let before = -1; names.size > before; ) {
    before = names.size;
    for (const routine of routines)
      if (!names.has(routine.name) && isNeeding(routine)) names.add(routine.name);
  }
  return names;
}

/**
 * Memory starts as zeros, so long runs of them are left out. Short ones take fewer bytes compressed.
 * @param {Buffer} memory @param {binaryen.Module} wasm
 */
function segmentsOf(memory, wasm) {
  const gaps = [...memory.toString("latin1").matchAll(/\0{256,}/g)];
  const starts = [0, ...gaps.map(({ index, 0: zeros }) => index + zeros.length)];
  return starts.map((start, nth) => ({
    offset: wasm.i32.const(start),
    data: memory.subarray(start, gaps[nth]?.index),
  }));
}

/** @param {Buffer} bytes */
function words(bytes) {
  return Array.from({ length: bytes.length >> 2 }, (_unset, index) => bytes.readUInt32LE(4 * index));
}
