/** Shows a running clock's texts, each at its time. The worker has one, and so has the page, for when that can't. */

/**
 * The index of the latest text that is due, which is negative before the first.
 * @param {string[]} texts @param {number} firstAt a timestamp @param {number} everyMs
 */
export const dueIndex = (texts, firstAt, everyMs) =>
  Math.min(texts.length - 1, Math.floor((performance.now() - firstAt) / everyMs));

/** @param {(text: string) => void} show */
export function createTicker(show) {
  let timer = 0;

  /** It replaces the last call's. @param {string[]} texts @param {number} [inMs] @param {number} [everyMs] */
  return function tick(texts, inMs = 0, everyMs = 1) {
    const firstAt = performance.now() + inMs;
    // A timer may ring early or late, so the time decides which text it shows.
    function ring() {
      const index = dueIndex(texts, firstAt, everyMs);
      if (index >= 0) show(texts[index]);
      const nextAt = firstAt + (index + 1) * everyMs;
      if (index < texts.length - 1)
        timer = setTimeout(ring, Math.max(1, Math.ceil(nextAt - performance.now())));
    }
    clearTimeout(timer);
    if (texts.length) ring();
  };
}
