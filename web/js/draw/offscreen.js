/**
 * Lends canvases to a worker, so that what is drawn on them can't make a frame late. Until it is up, or if it
 * can't start, there are no effects, and a clock is ordinary text.
 */

/** @import { Surfaces } from "../offscreen/main.js" */
/** @typedef {ReturnType<typeof createOffscreen>} Offscreen */

/** @param {(payload: string) => Promise<ArrayBuffer>} unpack @param {() => void} onChange of `writesClocks` */
export function createOffscreen(unpack, onChange) {
  /** @type {Promise<Worker | void> | undefined} */
  let starting;
  let [isUp, writesClocks] = [false, false];
  let lent = 0;

  async function start() {
    const [script, font] = await Promise.all([unpack("offscreen"), unpack("font")]);
    const url = URL.createObjectURL(new File([script], "offscreen.js", { type: "application/javascript" }));
    const worker = new Worker(url, { name: "offscreen" });
    worker.onmessage = ({ data: [hasTabularDigits] }) => change(true, hasTabularDigits);
    worker.onerror = () => change(false, false);
    worker.postMessage(font, [font]);
    return worker;
  }

  /** @param {boolean} up @param {boolean} writes */
  function change(up, writes) {
    [isUp, writesClocks] = [up, writes];
    onChange();
  }

  /** @param {unknown[]} message @param {Transferable[]} [transfer] */
  function tell(message, transfer = []) {
    starting ??= start().catch(() => {});
    starting.then((worker) => worker?.postMessage(message, transfer));
  }

  return {
    isUp: () => isUp,
    writesClocks: () => writesClocks,
    /**
     * Each method that is called on what this returns is called in the worker.
     * @template {keyof Surfaces} Kind
     * @param {Kind} kind @param {HTMLElement} canvas
     * @returns {Surfaces[Kind] & { close(): void }}
     */
    lend(kind, canvas) {
      const [id, lentCanvas] = [
        lent++,
        /** @type {HTMLCanvasElement} */ (canvas).transferControlToOffscreen(),
      ];
      tell([id, "open", kind, lentCanvas], [lentCanvas]);
      return new Proxy(/** @type {any} */ ({}), {
        get:
          (_, method) =>
          (/** @type {unknown[]} */ ...args) =>
            tell([id, method, ...args]),
      });
    },
  };
}
