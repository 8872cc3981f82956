/**
 * The jolt of a well at a hard drop, which the compositor plays. Chromium runs a frame of the page as an
 * animation starts, and four as it ends. So this one is given its start, and lingers until a frame that comes anyway.
 */

const [JOLT_MS, LINGER_MS] = [150, 500];
const KEYFRAMES = [
  { translate: "0 0.4%", easing: "ease-out" },
  { translate: "0 0", offset: JOLT_MS / LINGER_MS },
  { translate: "0 0" },
];

/** @param {HTMLElement} element */
export function createThud(element) {
  const animation = new Animation(new KeyframeEffect(element, KEYFRAMES, LINGER_MS));

  return {
    start() {
      animation.startTime = document.timeline.currentTime;
    },
    /** Call it in a frame that draws. */
    endIfOver() {
      if (Number(animation.currentTime) > JOLT_MS) animation.cancel();
    },
  };
}
