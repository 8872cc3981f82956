/** Gathers a room's news, since most of an event's cost is in waking Python. */

/**
 * @param {(news: import("./main.js").News[]) => void} tell
 * @param {() => void} timePulse has `flush` called again before long, even in a hidden tab
 */
export function createNews(tell, timePulse) {
  /** @type {import("./main.js").News[]} */
  let waiting = [];
  let gatherMs = 0;
  let toldAt = Number.NEGATIVE_INFINITY;
  let isStopped = false;
  let timer = 0;
  let frame = 0;

  // A task of its own comes after the messages that are already queued, so a burst is told as one.
  const nextTask = new MessageChannel();
  nextTask.port1.onmessage = () => waiting.length && flush();
  const flushSoon = () => nextTask.port2.postMessage(null);

  /** The player's own well is then drawn first. */
  function flushAfterFrame() {
    frame = requestAnimationFrame(flushSoon);
  }

  function flush() {
    if (isStopped) return;
    clearTimeout(timer);
    cancelAnimationFrame(frame);
    const news = waiting;
    [waiting, toldAt] = [[], performance.now()];
    timePulse();
    tell(news);
  }

  return {
    flush,
    /** @param {import("./main.js").News} item */
    add(item) {
      if (waiting.push(item) > 1) return;
      if (gatherMs) timer = setTimeout(flushAfterFrame, toldAt + gatherMs - performance.now());
      else flushSoon();
    },
    /** @param {number} ms */
    pace(ms) {
      gatherMs = ms;
    },
    stop() {
      isStopped = true;
      nextTask.port1.close();
    },
  };
}
