// A worker: starts a Python, seals itself off, and carries text to and from blockdrop/app/workers/server.py.

import { addModules, loadRuntime } from "../boot/runtime.js";
import { limitMemory, removeGlobals } from "./sandbox.js";

/** The two scripts that come before this one define these. @type {any} */
const { pyodideLoader, pyodideGlue } = self;

/** @param {"ready" | "said" | "busy" | "idle" | "failed"} kind @param {string} [text] */
const tell = (kind, text) => postMessage([kind, text]);

self.onmessage = ({ data }) => start(data).catch(() => tell("failed"));

/** @param {{wasm: WebAssembly.Module, library: ArrayBuffer, tables: ArrayBuffer[], mostMegabytes: number}} given */
async function start({ wasm, library, tables, mostMegabytes }) {
  // In WebKit, a worker of a local file can't fetch a blob. The library is all that the loader needs.
  self.fetch = async () => new Response(library);
  const pyodide = await loadRuntime(pyodideLoader, pyodideGlue, wasm, "blob:library");
  for (const table of tables) addModules(pyodide, table);
  const say = (/** @type {string} */ text) => tell("said", text);
  const server = pyodide.pyimport("blockdrop.app.workers.server").open_server(say);

  // Work comes in slices, with a task between them in which a message may cancel it.
  const nextSlice = new MessageChannel();
  let isBusy = false;
  function work() {
    isBusy = server.work();
    tell(isBusy ? "busy" : "idle");
    if (isBusy) nextSlice.port2.postMessage(null);
  }
  nextSlice.port1.onmessage = work;
  self.onmessage = ({ data }) => {
    server.hear(data);
    if (!isBusy) work();
  };

  if (mostMegabytes) limitMemory(mostMegabytes);
  removeGlobals();
  tell("ready");
}
