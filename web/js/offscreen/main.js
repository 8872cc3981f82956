/** The worker that draws effects and clocks, on canvases that draw/offscreen.js lends it. */

import { createClock, loadFont } from "./clock.js";
import { createEffects } from "./effects.js";

const KINDS = { effects: createEffects, clock: createClock };

/** @typedef {{ [Kind in keyof typeof KINDS]: ReturnType<(typeof KINDS)[Kind]> }} Surfaces */

/** @type {Map<number, Record<string, (...args: any[]) => void>>} */
const surfaces = new Map();

/** @param {MessageEvent<[id: number, method: string, ...args: any[]]>} message */
function receive({ data: [id, method, ...args] }) {
  const answer = () => postMessage(["answer", id]);
  if (method === "open") surfaces.set(id, KINDS[/** @type {keyof Surfaces} */ (args[0])](args[1], answer));
  else if (method === "close") surfaces.delete(id);
  else surfaces.get(id)?.[method](...args);
}

self.onmessage = ({ data: font }) => {
  self.onmessage = receive;
  // MDN has it that Safari's workers can't load a font. The effects need none.
  loadFont(font)
    .catch(() => false)
    .then((hasTabularDigits) => postMessage(["up", hasTabularDigits]));
};
