// Starts other Pythons and carries their messages. blockdrop/app/workers decides when, and what is said.

import { readPacked, unpackBytes } from "./payloads.js";
import { parts } from "./python.js";

/** @typedef {{worker?: Worker, patienceMs: number, watchdog?: number}} Running */

const NO_NETWORK = "default-src 'none'; script-src blob: 'wasm-unsafe-eval'; worker-src blob:";

/**
 * An empty frame with no network. The page's own policy lets sockets out, for rooms. A worker takes the policy
 * of whatever made its address and started it, so this frame does both for a player's code.
 * @returns {Promise<typeof globalThis>}
 */
function openBarredFrame() {
  const frame = document.createElement("iframe");
  frame.hidden = true;
  frame.srcdoc = `<meta http-equiv="Content-Security-Policy" content="${NO_NETWORK}">`;
  document.body.append(frame);
  return new Promise((resolve) => {
    frame.onload = () => resolve(/** @type {any} */ (frame.contentWindow));
  });
}

/** @param {import("../python.js").Send} send */
export function createWorkers(send) {
  /** @type {Map<string, Running>} */
  const byName = new Map();
  /** @type {Promise<Blob> | undefined} */
  let script;
  /** @type {ReturnType<typeof openBarredFrame> | undefined} */
  let barredFrame;
  /** The script's address, as each window has made it. @type {Map<typeof globalThis, string>} */
  const urls = new Map();

  /** One classic script, since from file:// no other kind starts in all three engines. */
  async function makeScript() {
    const { userAgent, platform, maxTouchPoints } = navigator;
    const pieces = [
      // Pyodide tries importScripts to tell a classic worker, which it refuses to run in.
      "self.importScripts = undefined;",
      // Pyodide recognises iOS by these three, to avoid code that crashes there.
      // A worker has no maxTouchPoints of its own.
      `for (const [name, value] of ${JSON.stringify(Object.entries({ userAgent, platform, maxTouchPoints }))})`,
      "Object.defineProperty(navigator, name, { value });",
      ...parts.scripts,
      await unpackBytes("worker"),
    ];
    return new Blob(pieces, { type: "application/javascript" });
  }

  /** Only the helper is sure to run none but our own code. @param {string} name */
  function ownerOf(name) {
    if (name === "helper") return globalThis;
    barredFrame ??= openBarredFrame();
    return barredFrame;
  }

  /** @param {string} name @param {number} patienceMs @param {number} mostMegabytes */
  async function start(name, patienceMs, mostMegabytes) {
    /** @type {Running} */
    const running = { patienceMs };
    const isCurrent = () => byName.get(name) === running;
    byName.set(name, running);
    try {
      script ??= makeScript();
      const [blob, library, owner] = await Promise.all([script, parts.library.arrayBuffer(), ownerOf(name)]);
      if (!isCurrent()) return;
      const url = urls.get(owner) ?? owner.URL.createObjectURL(blob);
      urls.set(owner, url);
      const worker = new owner.Worker(url, { name });
      running.worker = worker;
      for (const trouble of ["error", "messageerror"]) {
        worker.addEventListener(trouble, (event) => {
          event.preventDefault();
          if (isCurrent()) fail(name);
        });
      }
      worker.onmessage = ({ data }) => isCurrent() && hear(name, running, data);
      const tables = ["game", "modules"].map(readPacked); // only a late module asks for a worker
      worker.postMessage({ wasm: parts.wasm, library, tables, mostMegabytes }, [library, ...tables]);
    } catch {
      if (isCurrent()) fail(name);
    }
  }

  /** A player's code may be what sent this, so only text goes on. @param {string} name @param {Running} running @param {unknown} data */
  function hear(name, running, data) {
    const [kind, text] = Array.isArray(data) ? data : [];
    if (kind === "failed") return fail(name);
    clearTimeout(running.watchdog);
    running.watchdog = undefined;
    if (kind === "busy" || kind === "said") watch(name, running);
    if (kind === "ready" || kind === "said") send("worker", name, kind, typeof text === "string" ? text : "");
  }

  /** A browser may end a worker without any event, so a long silence counts as its end. @param {string} name @param {Running} running */
  function watch(name, running) {
    if (running.patienceMs) running.watchdog ??= setTimeout(fail, running.patienceMs, name);
  }

  /** @param {string} name */
  function fail(name) {
    stop(name);
    send("worker", name, "failed", "");
  }

  /** @param {string} name */
  function stop(name) {
    clearTimeout(byName.get(name)?.watchdog);
    byName.get(name)?.worker?.terminate();
    byName.delete(name);
  }

  return {
    start,
    stop,
    /** @param {string} name @param {string} text */
    tell(name, text) {
      const running = byName.get(name);
      if (!running) return;
      running.worker?.postMessage(text);
      watch(name, running);
    },
  };
}
