/**
 * The jolt of a well at a hard drop, which the compositor plays. Chromium runs four frames of the page as an
 * animation ends. So this one stays on, at rest, and is cancelled in a frame that comes anyway.
 */

const JOLT_MS = 150;
const LONGEST_STAY_MS = 500;
const DURATION_MS = 60_000; // Chromium sets a timer for the end, which cancelling doesn't clear
const KEYFRAMES = [
  { translate: "0 0.4%", easing: "ease-out" },
  { translate: "0 0", offset: JOLT_MS / DURATION_MS },
  { translate: "0 0" },
];

/** @param {HTMLElement} element */
export function createThud(element) {
  const animation = new Animation(new KeyframeEffect(element, KEYFRAMES, DURATION_MS));
  let timer = 0;

  function end() {
    clearTimeout(timer);
    animation.cancel();
  }

  return {
    start() {
      animation.currentTime = 0;
      animation.play();
      clearTimeout(timer);
      timer = setTimeout(end, LONGEST_STAY_MS);
    },
    /** Call it in a frame that draws. */
    endIfOver() {
      if (Number(animation.currentTime) > JOLT_MS) end();
    },
  };
}
