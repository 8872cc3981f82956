/** Shows a running clock's texts, each at its time. The worker has one, and so has the page, for when that can't. */

/** @param {(text: string) => void} show */
export function createTicker(show) {
  let timer = 0;

  /** It replaces the last call's. @param {string[]} texts @param {number} [inMs] until the first @param {number} [everyMs] */
  return function tick(texts, inMs = 0, everyMs = 1) {
    const began = performance.now() + inMs;
    /** @param {number} index */
    function wait(index) {
      if (index >= texts.length) return;
      timer = setTimeout(
        () => {
          show(texts[index]);
          wait(index + 1);
        },
        began + index * everyMs - performance.now(),
      );
    }
    clearTimeout(timer);
    wait(0);
  };
}
