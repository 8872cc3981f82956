// What keeps a stranger's Python harmless, even if it finds its way from Pyodide into JavaScript.
// The browser's policy bars it from the network (see boot/workers.js), and forbids making code from text.
// So a removed global is out of reach.

// The language itself, and the little that Pyodide still needs. None of it reaches a store or a network.
const KEPT = new Set(
  `globalThis self constructor undefined NaN Infinity eval isNaN isFinite parseInt parseFloat escape unescape
  encodeURI encodeURIComponent decodeURI decodeURIComponent Object Function Array String Number BigInt Boolean
  Symbol Date RegExp Math JSON Intl Reflect Proxy Promise Iterator Map Set WeakMap WeakSet WeakRef
  FinalizationRegistry Error AggregateError EvalError RangeError ReferenceError SyntaxError TypeError URIError
  ArrayBuffer DataView Int8Array Uint8Array Uint8ClampedArray Int16Array Uint16Array Int32Array Uint32Array
  Float16Array Float32Array Float64Array BigInt64Array BigUint64Array WebAssembly TextDecoder TextEncoder
  console crypto performance setTimeout clearTimeout queueMicrotask postMessage onmessage close`.split(/\s+/),
);
const WASM_PAGE_BYTES = 65_536;

/** Removes every global but those, so that one which browsers add later goes too. */
export function removeGlobals() {
  for (let owner = self; owner !== Object.prototype; owner = Object.getPrototypeOf(owner)) {
    for (const name of Object.getOwnPropertyNames(owner).filter((each) => !KEPT.has(each))) {
      if (!Reflect.deleteProperty(owner, name)) emptyOrRefuse(owner, name);
    }
  }
}

/** A script's own variables can be emptied. Anything else that stays must be a mere number. @param {object} owner @param {string} name */
function emptyOrRefuse(owner, name) {
  Reflect.defineProperty(owner, name, { value: 0 });
  if (typeof Object.getOwnPropertyDescriptor(owner, name)?.value !== "number") {
    throw new Error(`${name} can't be taken out of the worker`);
  }
}

/** Python then raises MemoryError, long before a phone would end the whole tab. @param {number} megabytes */
export function limitMemory(megabytes) {
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function (pages) {
    if (this.buffer.byteLength + pages * WASM_PAGE_BYTES > megabytes * 2 ** 20)
      throw new RangeError("Out of memory");
    return grow.call(this, pages);
  };
}
