/** The worker that draws effects and figures, on canvases that draw/offscreen.js lends it. */

import { createEffects } from "./effects.js";
import { createFigure, loadFont } from "./figure.js";

const KINDS = { effects: createEffects, figure: createFigure };

/** @typedef {{ [Kind in keyof typeof KINDS]: ReturnType<(typeof KINDS)[Kind]> }} Surfaces */

/** @type {Map<number, Record<string, (...args: any[]) => void>>} */
const surfaces = new Map();

/** @param {MessageEvent<[id: number, method: string, ...args: any[]]>} message */
function receive({ data: [id, method, ...args] }) {
  if (method === "open") surfaces.set(id, KINDS[/** @type {keyof Surfaces} */ (args[0])](args[1]));
  else if (method === "close") surfaces.delete(id);
  else surfaces.get(id)?.[method](...args);
}

self.onmessage = ({ data: font }) => {
  self.onmessage = receive;
  loadFont(font).then((hasTabularDigits) => postMessage([hasTabularDigits]));
};
