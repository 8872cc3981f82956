// Unpacks a language's catalog. It is a payload of its own, which English never waits for.

// The package's own entry point needs Node's streams. These two parts of it need nothing, and have no types.
// @ts-expect-error
import readBits from "unbzip2-stream/lib/bit_iterator.js";
// @ts-expect-error
import bzip2 from "unbzip2-stream/lib/bzip2.js";

const BLOCK_SIZE_UNIT = 100_000;

/** @param {ArrayBuffer} packed */
export function decompress(packed) {
  const bits = readBits(() => new Uint8Array(packed));
  const block = new Int32Array(bzip2.header(bits) * BLOCK_SIZE_UNIT);
  /** @type {number[]} */
  const bytes = [];
  const keep = (/** @type {number} */ byte) => bytes.push(byte);
  let checksum = 0;
  while (checksum !== null) checksum = bzip2.decompress(bits, keep, block, block.length, checksum);
  return new Uint8Array(bytes);
}
