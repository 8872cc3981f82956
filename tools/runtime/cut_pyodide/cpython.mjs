// Makes CPython forget what is cut from it, so that importing such a module is an ordinary ImportError.

import binaryen from "binaryen";
import { constant } from "./program.mjs";
import { isIn } from "./rule.mjs";

/**
 * @typedef {import("./program.mjs").Program} Program
 * @typedef {import("./rule.mjs").Dropped} Dropped
 */

const BUILT_IN_ENTRY_BYTES = 8; // a pointer to its name, and one to its PyInit function
const FROZEN_ENTRY_BYTES = 16;
// Only a docstring has this after a signature.
const DOCSTRING = /(?<=\0)\w+\([^\0]*?\)\n--\n\n[^\0]*/g;

/** @param {Program} program @param {Dropped} dropped */
export function forgetDropped(program, dropped) {
  forgetBuiltInModules(program, dropped);
  // The library has the few of these that are needed, without their docstrings.
  for (const list of ["_PyImport_FrozenStdlib", "_PyImport_FrozenTest"]) {
    for (const entry of entriesOf(program, list, FROZEN_ENTRY_BYTES)) entry.fill(0);
  }
  // Among the short texts that come first, the linker lets the end of one serve as another. So those stay.
  const tables = program.memory.subarray(dropped.tablesFrom, dropped.pointersFrom);
  for (const { index, 0: docstring } of tables.toString("latin1").matchAll(DOCSTRING)) {
    tables.fill(0, index, index + docstring.length);
  }
  skipDroppedConstructors(program, dropped);
}

/** @param {Program} program @param {Dropped} dropped */
function forgetBuiltInModules(program, dropped) {
  const { offset, data } = binaryen.getElementSegmentInfo(program.wasm.getElementSegmentByIndex(0));
  const placeOf = (/** @type {number} */ pointer) =>
    program.routines.findIndex(({ name }) => name === data[pointer - constant(offset)]);
  const entries = entriesOf(program, "PyImport_Inittab", BUILT_IN_ENTRY_BYTES);
  const kept = entries.filter((entry) => !isIn(dropped.code, placeOf(entry.readUInt32LE(4))));
  for (const [index, entry] of entries.entries()) entry.fill(kept[index] ?? 0);
}

/** The C++ library sets up its streams at every start. @param {Program} program @param {Dropped} dropped */
function skipDroppedConstructors({ wasm, routines, placeOf }, dropped) {
  const { calls } = routines[placeOf("__wasm_call_ctors")];
  for (const [place, routine] of routines.entries()) {
    if (!calls.includes(routine.name) || !isIn(dropped.code, place)) continue;
    wasm.removeFunction(routine.name);
    wasm.addFunction(routine.name, binaryen.none, binaryen.none, [], wasm.nop());
    Object.assign(routine, { calls: [], numbers: [] });
  }
}

/**
 * Views of the entries of a list that a variable points to. One with no name ends it.
 * @param {Program} program @param {string} name @param {number} entryBytes
 */
function entriesOf({ memory, variable }, name, entryBytes) {
  const entries = [];
  for (let at = memory.readUInt32LE(variable(name)); memory.readUInt32LE(at); at += entryBytes) {
    entries.push(memory.subarray(at, at + entryBytes));
  }
  return entries;
}
