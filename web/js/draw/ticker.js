/** Shows a running clock's texts, each at its time. The worker has one, and so has the page, for when that can't. */

/**
 * Returns a function that gives the index of the latest text that is due, which is negative before the first.
 * @param {string[]} texts @param {number} inMs until the first @param {number} everyMs
 */
export function timetable(texts, inMs, everyMs) {
  const began = performance.now() + inMs;
  return () => Math.min(texts.length - 1, Math.floor((performance.now() - began) / everyMs));
}

/** @param {(text: string) => void} show */
export function createTicker(show) {
  let timer = 0;

  /** It replaces the last call's. @param {string[]} texts @param {number} [inMs] @param {number} [everyMs] */
  return function tick(texts, inMs = 0, everyMs = 1) {
    const [called, due] = [performance.now(), timetable(texts, inMs, everyMs)];
    // A timer may ring early or late, so the time decides which text it shows.
    function ring() {
      const index = due();
      if (index >= 0) show(texts[index]);
      const nextAt = called + inMs + (index + 1) * everyMs;
      if (index < texts.length - 1)
        timer = setTimeout(ring, Math.max(1, Math.ceil(nextAt - performance.now())));
    }
    clearTimeout(timer);
    if (texts.length) ring();
  };
}
