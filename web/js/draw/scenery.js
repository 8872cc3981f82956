/**
 * The backdrop. A place is painted once; its fading in, its drifting air and the gloom of a high stack are the
 * compositor's work, and cost a frame of play no drawing.
 */

import { all, byId } from "../ui/dom.js";
import { conditions, createGallery } from "./gallery.js";
import { look, prefersStillness } from "./look.js";

/** @import { Messages, Place, Presence } from "../messages.js" */

const FADE_IN_PLAY_MS = 2000;
const FADE_MS = 250;
const SETTLE_MS = 350; // between two places, so that running through the menu's modes is no flicker
const FIRST_WAIT_MS = 300; // for the page to be ready, and its first screen shown
const DRIFT_MS = 150_000;

const isWanted = () => look.scenery !== "false" && look.contrast !== "high";

/** @returns {Messages["scenery"]} */
export function createScenery() {
  const [element, stage] = ["scenery", "stage"].map(byId);
  const [air] = all(".air", element);
  const timing = { duration: DRIFT_MS, iterations: Infinity };
  const drifting = new KeyframeEffect(air, null, timing);
  const drift = new Animation(drifting);
  // A whole pixel at a time, about eight times a second, so that the screen is seldom put together again.
  new ResizeObserver(() => {
    const pixels = Math.round(air.getBoundingClientRect().width / 2);
    // Chromium leaves an SVG element to the compositor if it moves by `transform`, but not by `translate`.
    drifting.setKeyframes({ transform: ["none", `translateX(${-pixels}px)`] });
    drifting.updateTiming({ easing: `steps(${pixels || 1})` });
  }).observe(air);
  const gallery = createGallery();
  /** @type {Animation | undefined} */
  let fade;
  /** @type {Place | undefined} */
  let place;
  /** @type {Place | undefined} */
  let wantedPlace;
  /** @type {Presence} */
  let presence = "faint";
  let painted = "";
  let isSettling = false;

  function refresh(fadeMs = 0) {
    const shown = isWanted() ? place : undefined;
    if (shown && presence === "moving" && !prefersStillness()) drift.play();
    else if (drift.playState === "running") drift.pause();
    const wanted = shown + conditions();
    if (wanted === painted) return;
    painted = wanted;
    element.hidden = !shown;
    fade?.cancel();
    const picture = shown && gallery.get(shown);
    const clearAway = () => {
      for (const canvas of all("canvas", element).slice(0, picture ? -1 : undefined)) canvas.remove();
    };
    // It tints the well, which is most of a phone's screen.
    for (const each of [element, stage]) each.style.setProperty("--sky", picture?.sky ?? "");
    if (picture) air.before(picture.canvas);
    fade = fadeMs ? picture?.canvas.animate({ opacity: [0, 1] }, fadeMs) : undefined;
    if (fade) fade.onfinish = clearAway;
    else clearAway();
  }

  function moveOn() {
    if (place === wantedPlace || isSettling) return;
    element.dataset.place = place = wantedPlace;
    // With less motion, a change in play still fades: a sudden one would be a flash.
    refresh(presence === "moving" ? FADE_IN_PLAY_MS : prefersStillness() ? 0 : FADE_MS);
    isSettling = true;
    setTimeout(() => {
      isSettling = false;
      moveOn();
    }, SETTLE_MS);
  }

  for (const change of ["resize", "lookchange"]) addEventListener(change, () => refresh());

  return (givenPlace, givenPresence, ahead, tension) => {
    if (presence === "moving" && givenPresence !== "moving") fade?.finish();
    if (givenPresence !== "moving" && givenPlace !== wantedPlace) gallery.forget();
    if (isWanted()) gallery.prepare(ahead);
    [wantedPlace, presence] = [givenPlace, givenPresence];
    Object.assign(element.dataset, { presence, tension });
    drift.updatePlaybackRate(1 + 1.5 * tension);
    setTimeout(moveOn, place ? 0 : FIRST_WAIT_MS);
    refresh();
  };
}
