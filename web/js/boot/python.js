// Starts Python from the payloads, with no request.

import { StartFailure } from "./failures.js";
import { addPayload, createLateModules } from "./modules.js";
import { unpack, unpackBytes, whenArrived } from "./payloads.js";
import { loadRuntime } from "./runtime.js";

/** @typedef {(kind: string, ...args: (string | number | boolean)[]) => string | undefined} Handle */

// How much of the progress bar is for arriving and unpacking; the rest is for Python's own start.
const UNPACKING_SHARE = 0.85;
const LONGEST_WAIT_FOR_PAINT_MS = 100;
const NEEDED_TO_START = ["later", "loader", "glue", "library", "wasm", "game"];

/** The parts of Python, which a worker is started from too. @type {{scripts: Blob[], wasm: WebAssembly.Module, library: Blob}} */
export let parts;

/**
 * Always settles. A rejection's message is meant for the player.
 * @param {(fraction: number) => void} onProgress
 * @param {(later: typeof import("../later.js")) => void} onLater gets the rest of the page's own code
 * @returns {Promise<{handle: Handle, lateModules: import("./modules.js").LateModules}>}
 */
export async function startPython(onProgress, onLater) {
  if (typeof WebAssembly !== "object") throw new StartFailure("noWebAssembly");
  if (typeof DecompressionStream !== "function") throw new StartFailure("oldBrowser");
  await afterPaint();

  let chunksDone = BUILD.chunkCounts.font;
  const chunkCount = NEEDED_TO_START.reduce((sum, name) => sum + BUILD.chunkCounts[name], chunksDone);
  const onChunk = () => onProgress((UNPACKING_SHARE * ++chunksDone) / chunkCount);
  try {
    const compiling = compileWasm(onChunk);
    const [wasm, { pyodide, scripts, library }] = await Promise.all([
      compiling,
      startRuntime(compiling, onChunk),
      whenArrived("game", onChunk), // on a slow line, it does so while Python starts
      importPayload("later", onChunk).then(({ module }) => onLater(module)),
    ]);
    parts = { scripts, wasm, library };
    addPayload(pyodide, "game");
    const { handle } = pyodide.pyimport("blockdrop.app.bridge");
    onProgress(1);
    // An attribute's proxy lives only as long as that of its owner.
    return { handle: handle.copy(), lateModules: createLateModules(pyodide) };
  } catch (error) {
    if (error instanceof StartFailure) throw error;
    console.error(error);
    const isTooNew = error instanceof WebAssembly.CompileError || error instanceof SyntaxError;
    throw new StartFailure(isTooNew ? "oldBrowser" : "runtime", error);
  }
}

/**
 * Pyodide's JavaScript sets itself up while the wasm is still arriving.
 * @param {Promise<WebAssembly.Module>} wasm
 * @param {() => void} onChunk
 */
async function startRuntime(wasm, onChunk) {
  const [loader, glue, library] = await Promise.all([
    importPayload("loader", onChunk, "export const { loadPyodide } = pyodideLoader;"),
    importPayload("glue", onChunk, "export default pyodideGlue.default;"),
    unpackBytes("library", onChunk).then((bytes) => new Blob([bytes])),
  ]);
  const pyodide = await withUrl(library, (url) => loadRuntime(loader.module, glue.module, wasm, url));
  return { pyodide, scripts: [loader.script, glue.script], library };
}

/** A hidden tab paints nothing, and should load all the same. */
function afterPaint() {
  return new Promise((resolve) => {
    requestAnimationFrame(() => setTimeout(resolve));
    setTimeout(resolve, LONGEST_WAIT_FOR_PAINT_MS);
  });
}

/**
 * @template T
 * @param {Blob} blob
 * @param {(url: string) => Promise<T>} use
 */
async function withUrl(blob, use) {
  const url = URL.createObjectURL(blob);
  try {
    return await use(url);
  } finally {
    URL.revokeObjectURL(url);
  }
}

/**
 * A payload is a classic script, as a worker needs. The page adds the line that makes it a module.
 * @param {string} name
 * @param {() => void} [onChunk]
 * @param {string} [exports]
 */
export async function importPayload(name, onChunk, exports = "") {
  const script = new Blob([await unpackBytes(name, onChunk)]);
  const source = new Blob([script, exports], { type: "text/javascript" });
  return { script, module: await withUrl(source, (url) => import(url)) };
}

/**
 * Compiles while it unpacks.
 * @param {() => void} onChunk
 */
async function compileWasm(onChunk) {
  const { stream, whole } = unpack("wasm", onChunk);
  const headers = { "Content-Type": "application/wasm" };
  try {
    return (await Promise.all([WebAssembly.compileStreaming(new Response(stream, { headers })), whole]))[0];
  } catch (error) {
    // Damage can trip the compiler before the checksum is reached: rule it out before blaming the browser.
    await unpackBytes("wasm");
    throw error;
  }
}
