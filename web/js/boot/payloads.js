// Unpacks what tools/page/payloads.py packed, element by element, while the file may still be arriving.

import { _ } from "../ui/text.js";
import { StartFailure } from "./failures.js";

const NOT_DIGITS = '\0\t\n\v\f\r \x1a\x1b"&<';
const VALUES = new Uint8Array(256);
for (let code = 0, value = 0; code < 128; code++)
  if (!NOT_DIGITS.includes(String.fromCharCode(code))) VALUES[code] = value++;

/**
 * Base 116 to bytes: six for each seven digits.
 * @param {string} text
 */
function decode(text) {
  // The highest digit fills up a short last group.
  const codes = new TextEncoder().encode(text + "\x7f".repeat(6));
  const bytes = new DataView(new ArrayBuffer(Math.ceil(text.length / 7) * 6));
  for (let from = 0, to = 0; to < bytes.byteLength; from += 7, to += 6) {
    let high = VALUES[codes[from]];
    high = high * 116 + VALUES[codes[from + 1]];
    high = high * 116 + VALUES[codes[from + 2]];
    let low = VALUES[codes[from + 3]];
    low = low * 116 + VALUES[codes[from + 4]];
    low = low * 116 + VALUES[codes[from + 5]];
    low = low * 116 + VALUES[codes[from + 6]];
    const group = high * 116 ** 4 + low;
    bytes.setUint16(to, group / 2 ** 32);
    bytes.setUint32(to + 2, group); // which keeps the low 32 bits
  }
  return new Uint8Array(bytes.buffer, 0, Math.floor((text.length * 6) / 7));
}

/**
 * Resolves to the element once the parser has reached it, or to null if the file ends first.
 * @param {string} id
 * @returns {Promise<HTMLElement | null>}
 */
export function whenParsed(id) {
  return new Promise((resolve) => {
    const observer = new MutationObserver(check);
    function check() {
      const element = document.getElementById(id);
      if (!element && document.readyState === "loading") return;
      observer.disconnect();
      document.removeEventListener("readystatechange", check);
      resolve(element);
    }
    observer.observe(document.body, { childList: true });
    document.addEventListener("readystatechange", check);
    check();
  });
}

/** @param {HTMLElement | null} element */
function readChunk(element) {
  const text = element?.getAttribute("value");
  if (!text) throw new StartFailure(document.getElementById("end-of-file") ? "damaged" : "cutShort");
  return decode(text);
}

/** @param {string} name */
const chunksOf = (name) =>
  Array.from({ length: BUILD.chunkCounts[name] }, (_, index) => document.getElementById(`${name}-${index}`));

/** Resolves also if the file ends without it. @param {string} name @param {() => void} [onChunk] */
export async function whenArrived(name, onChunk) {
  for (let index = 0; index < BUILD.chunkCounts[name]; index++) {
    await whenParsed(`${name}-${index}`);
    onChunk?.();
  }
}

/** @param {string} name */
export const shareArrived = (name) => chunksOf(name).filter(Boolean).length / BUILD.chunkCounts[name];

/** A payload that has arrived, still gzipped. @param {string} name */
export function readPacked(name) {
  const chunks = chunksOf(name).map(readChunk);
  const packed = new Uint8Array(chunks.reduce((sum, chunk) => sum + chunk.length, 0));
  let length = 0;
  for (const chunk of chunks) {
    packed.set(chunk, length);
    length += chunk.length;
  }
  return packed.buffer;
}

/**
 * Starts to unpack a payload. `whole` says what went wrong, which a browser hides from the stream's reader.
 * @param {string} name
 * @param {() => void} [onChunk]
 * @returns {{stream: ReadableStream<Uint8Array>, whole: Promise<void>}}
 */
export function unpack(name, onChunk) {
  const { readable, writable } = new DecompressionStream("gzip");
  const writer = writable.getWriter();

  async function feed() {
    try {
      for (let index = 0; index < BUILD.chunkCounts[name]; index++) {
        await writer.write(readChunk(await whenParsed(`${name}-${index}`)));
        onChunk?.();
      }
      await writer.close();
    } catch (error) {
      writer.abort(error).catch(() => {});
      throw error instanceof StartFailure ? error : new StartFailure("damaged", error);
    }
  }
  return { stream: readable, whole: feed() };
}

/** @template T @param {Promise<void>} whole @param {Promise<T>} content */
async function whenWhole(whole, content) {
  await Promise.allSettled([whole, content]);
  await whole;
  return content.catch((error) => Promise.reject(new StartFailure("damaged", error)));
}

/**
 * @param {string} name
 * @param {() => void} [onChunk]
 */
export async function unpackBytes(name, onChunk) {
  const { stream, whole } = unpack(name, onChunk);
  return whenWhole(whole, new Response(stream).arrayBuffer());
}

/**
 * For a small payload that is wanted at once: a `Response` would give way to parsing the rest of the file.
 * @param {string} name
 */
export async function unpackText(name) {
  const { stream, whole } = unpack(name);
  const [reader, decoder] = [stream.getReader(), new TextDecoder()];
  async function read() {
    let text = "";
    for (let part = await reader.read(); !part.done; part = await reader.read())
      text += decoder.decode(part.value, { stream: true });
    return text;
  }
  return whenWhole(whole, read());
}

/** Never rejects: without its font the page is still readable, and `startPython` reports a bad file. */
export async function loadFont() {
  try {
    const font = new FontFace("Outfit", await unpackBytes("font"), { weight: "100 900" });
    document.fonts.add(await font.load());
  } catch (error) {
    console.warn("The font could not be loaded.", error);
  }
}

export async function notices() {
  const isWhole = await whenParsed("end-of-file");
  const text = isWhole && document.getElementById("licence-notices")?.textContent?.trim();
  return text || _("The licence notices are missing: this copy is cut short.");
}
