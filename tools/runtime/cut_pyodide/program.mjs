// Reads a wasm module into what the cut needs to know: who calls whom, the numbers in the code, and the memory.

import binaryen from "binaryen";

/**
 * @typedef {{name: string, calls: string[], numbers: number[]}} Routine a function of the wasm
 * @typedef {[from: number, upTo: number]} Range of addresses, or of functions in the order they were linked
 * @typedef {ReturnType<typeof readProgram>} Program
 */

/** This Pyodide is not what the cut was written for. */
export class Misfit extends Error {}

/** @param {binaryen.Module} wasm */
export function readProgram(wasm) {
  const routines = times(wasm.getNumFunctions(), (index) => readRoutine(wasm.getFunctionByIndex(index)));
  const exports = times(wasm.getNumExports(), (index) =>
    binaryen.getExportInfo(wasm.getExportByIndex(index)),
  );
  const places = new Map(routines.map(({ name }, index) => [name, index]));
  const memory = readMemory(wasm);

  /** @param {string} name */
  const exported = (name) => found(exports.find((each) => each.name === name)?.value, `export ${name}`);
  /** Where an exported function stands among the others. @param {string} name */
  const placeOf = (name) => found(places.get(exported(name)), `function ${name}`);
  /** The address of an exported variable. @param {string} name */
  const variable = (name) => constant(binaryen.getGlobalInfo(wasm.getGlobal(exported(name))).init);

  return {
    wasm,
    routines,
    exports,
    memory,
    placeOf,
    variable,
    /** The address of a text that occurs once. @param {string} text */
    text(text) {
      const address = memory.indexOf(text);
      return found(
        address >= 0 && address === memory.lastIndexOf(text) ? address : undefined,
        `one "${text}"`,
      );
    },
    /** The lowest address that an exported function uses, from `floor` up. @param {string} name @param {number} floor */
    usedBy(name, floor) {
      const addresses = routines[placeOf(name)].numbers.filter(
        (each) => each >= floor && each < memory.length,
      );
      return found(addresses.sort((a, b) => a - b)[0], `data for ${name}`);
    },
  };
}

/** Any number may be an address or a place in the table: the wasm no longer says which. @param {number} reference */
function readRoutine(reference) {
  const { name, body } = binaryen.getFunctionInfo(reference);
  const text = body ? binaryen.emitText(body) : "";
  const all = (/** @type {RegExp} */ pattern) => Array.from(text.matchAll(pattern), (match) => match[1]);
  return { name, calls: all(/call \$([^\s)]+)/g), numbers: all(/(?:i32\.const |offset=)(\d+)/g).map(Number) };
}

/** @param {any} wasm binaryen's types lack these methods */
function readMemory(wasm) {
  const segments = times(wasm.getNumDataSegments(), (index) =>
    wasm.getDataSegmentInfo(wasm.getDataSegmentByIndex(index)),
  );
  const memory = Buffer.alloc(Math.max(...segments.map(({ offset, data }) => offset + data.byteLength)));
  for (const { offset, data } of segments) memory.set(new Uint8Array(data), offset);
  return memory;
}

/** @param {number} expression */
export function constant(expression) {
  return Number(/** @type {binaryen.ConstInfo} */ (binaryen.getExpressionInfo(expression)).value);
}

/** @template T @param {T | undefined} value @param {string} what */
export function found(value, what) {
  if (value === undefined) throw new Misfit(`it has no ${what}`);
  return value;
}

/** @template T @param {number} count @param {(index: number) => T} make */
export function times(count, make) {
  return Array.from({ length: count }, (_unset, index) => make(index));
}
