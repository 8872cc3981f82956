/** The animation loop. It runs only while Python wants frames, something is being drawn, or a pad is in. */

/** @typedef {ReturnType<typeof createLoop>} Loop */

const TIMER_SLACK_MS = 8; // how late a timer may be
const BUSY_FRAME_MS = 5; // spent on events since the last frame; only a slow device needs so long

/** @param {import("./python.js").Link} link */
export function createLoop({ send, sendRelease, busyMs }) {
  let requested = false;
  let frames = false;
  let working = false;
  // Python says when the picture next changes by itself. Until then, the loop sleeps if it can.
  let restUntil = 0;
  let needsFrame = true;
  let alarm = 0;
  let poll = (/** @type {number} */ _now) => false;
  let draw = (/** @type {boolean} */ _isBusy) => false;
  let busyAtLastDraw = 0;
  let wasBusy = false;

  // Long work gets a task of its own after the frame, so that it never holds up a picture.
  const afterFrame = new MessageChannel();
  let busyBefore = 0;
  afterFrame.port1.onmessage = ({ data: drawingMs }) => {
    const spentMs = busyMs() - busyBefore + drawingMs;
    busyBefore = busyMs();
    send("work", spentMs);
  };

  /** @param {number} now */
  function frame(now) {
    const polling = poll(now);
    if (frames && now >= restUntil) send("frame", now);
    const began = working ? performance.now() : 0;
    wasBusy = !wasBusy && busyMs() - busyAtLastDraw > BUSY_FRAME_MS; // never twice running
    busyAtLastDraw = busyMs();
    const drawing = draw(wasBusy);
    if (working) afterFrame.port2.postMessage(performance.now() - began);
    requested = false;
    if (working || polling || drawing) wake();
    else if (frames) sleep();
  }

  function sleep() {
    const ms = restUntil - performance.now();
    clearTimeout(alarm);
    if (!needsFrame) alarm = window.setTimeout(tick, Math.ceil(ms));
    else if (ms > TIMER_SLACK_MS) alarm = window.setTimeout(wakeIfStillDue, ms - TIMER_SLACK_MS);
    else wake();
  }

  /** The frame may be for the auto-repeat of a key whose release is still waiting. */
  function wakeIfStillDue() {
    const due = restUntil;
    sendRelease();
    if (restUntil === due) wake();
  }

  /** A frame that draws nothing costs as much as the engine does, so time may pass without one. */
  function tick() {
    const lateMs = performance.now() - restUntil;
    if (!frames || requested) return;
    if (needsFrame || lateMs > TIMER_SLACK_MS) return wake();
    if (lateMs >= 0) send("frame", restUntil);
    sleep();
  }

  function wake() {
    if (!requested) requestAnimationFrame(frame);
    requested = true;
  }

  return {
    wake,
    /** Bring Python's clock up to the present, as far as it has been resting. */
    catchUp() {
      if (frames && restUntil) send("frame", Math.min(performance.now(), restUntil));
    },
    /** @type {import("./messages.js").Messages["rest"]} */
    rest(until, givenNeedsFrame) {
      [restUntil, needsFrame] = [until, givenNeedsFrame];
      if (frames && !requested) sleep();
    },
    /** @param {boolean} wanted */
    setFrames(wanted) {
      frames = wanted;
      wake();
    },
    /** @param {boolean} wanted */
    setWorking(wanted) {
      working = wanted;
      wake();
    },
    /** @param {(now: number) => boolean} given runs first in each frame; returns whether to go on */
    setPoll(given) {
      poll = given;
    },
    /** @param {(isBusy: boolean) => boolean} given returns whether it needs another frame */
    setDraw(given) {
      draw = given;
    },
  };
}
