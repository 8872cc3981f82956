/**
 * Lends canvases to a worker, so that what is drawn on them can't make a frame late. Until it is up, or if it
 * can't start, there are no effects, and a clock is ordinary text.
 */

/** @import { Surfaces } from "../offscreen/main.js" */
/** @typedef {ReturnType<typeof createOffscreen>} Offscreen */

/** @param {(payload: string) => Promise<ArrayBuffer>} unpack */
export function createOffscreen(unpack) {
  /** @type {Promise<Worker | void> | undefined} */
  let starting;
  let [isUp, hasFont] = [false, false];
  let lent = 0;
  /** By the number of a canvas. @type {Map<number, () => void>} */
  const listeners = new Map();

  async function start() {
    const [script, font] = await Promise.all([unpack("offscreen"), unpack("font")]);
    const url = URL.createObjectURL(new File([script], "offscreen.js", { type: "application/javascript" }));
    const worker = new Worker(url, { name: "offscreen" });
    worker.onmessage = ({ data: [kind, detail] }) => {
      if (kind === "up") [isUp, hasFont] = [true, detail];
      else listeners.get(detail)?.();
    };
    worker.onerror = () => {
      isUp = hasFont = false;
    };
    worker.postMessage(font, [font]);
    return worker;
  }

  /** @param {unknown[]} message @param {Transferable[]} [transfer] */
  function tell(message, transfer = []) {
    starting ??= start().catch(() => {});
    starting.then((worker) => worker?.postMessage(message, transfer));
  }

  return {
    isUp: () => isUp,
    hasFont: () => hasFont,
    /**
     * Each method that is called on what this returns is called in the worker.
     * @template {keyof Surfaces} Kind
     * @param {Kind} kind @param {HTMLElement} canvas @param {() => void} [onAnswer]
     * @returns {Surfaces[Kind] & { close(): void }}
     */
    lend(kind, canvas, onAnswer) {
      const id = lent++;
      const lentCanvas = /** @type {HTMLCanvasElement} */ (canvas).transferControlToOffscreen();
      if (onAnswer) listeners.set(id, onAnswer);
      tell([id, "open", kind, lentCanvas], [lentCanvas]);
      /** @param {string | symbol} method @param {unknown[]} args */
      function call(method, ...args) {
        if (method === "close") listeners.delete(id);
        tell([id, method, ...args]);
      }
      return new Proxy(/** @type {any} */ ({}), { get: (_, method) => call.bind(null, method) });
    },
  };
}
