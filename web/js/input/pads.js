/** Gamepads have no events, so they are polled, while one is plugged in, and Python hears of changes. */

import { setPointing } from "../ui/look.js";

const AXIS_STEPS = 10; // a resting stick jitters by less than one
const REPEAT_AFTER_MS = 350;
const REPEAT_EVERY_MS = 60;

const listed = () => [...navigator.getGamepads()].filter((pad) => pad !== null);

/** @param {Gamepad} pad */
const isStandard = (pad) => pad.mapping === "standard";

/**
 * @param {import("../python.js").Link} link @param {import("../loop.js").Loop} loop
 * @param {() => void} onPress some browsers take a button for the gesture that lets sound start
 */
export function listenToPads(link, loop, onPress) {
  /** The state of each pad, as it was last sent to Python. @type {Map<number, { buttons: string, axes: string }>} */
  const reports = new Map();
  let repeatsAt = Infinity;
  let connected = false;

  /** @param {Gamepad} pad @param {number} now */
  function report(pad, now) {
    const buttons = pad.buttons.map((button) => Number(button.pressed)).join("");
    const axes = pad.axes.map((axis) => Math.trunc(axis * AXIS_STEPS) / AXIS_STEPS || 0).join();
    const last = reports.get(pad.index);
    if (buttons === last?.buttons && axes === last.axes) return;
    reports.set(pad.index, { buttons, axes });
    const isPressed = buttons !== last?.buttons && buttons.includes("1");
    if (isPressed) onPress();
    if (isPressed || last) setPointing(false);
    // Python uses the event when it starts a move through a menu, which repeats like a held key.
    if (link.sendNow("pad", pad.index, isStandard(pad), buttons, axes, now))
      repeatsAt = now + REPEAT_AFTER_MS;
  }

  loop.setPoll((now) => {
    if (!connected) return false;
    // A pad may be listed twice. Its standard listing is sent first.
    const pads = listed().sort((a, b) => Number(isStandard(b)) - Number(isStandard(a)));
    if (document.hasFocus() && link.isConnected()) for (const pad of pads) report(pad, now);
    if (now >= repeatsAt) repeatsAt = link.sendNow("pad_repeat") ? now + REPEAT_EVERY_MS : Infinity;
    connected = pads.length > 0;
    return connected;
  });

  addEventListener("gamepadconnected", () => {
    connected = true;
    loop.wake();
  });
  addEventListener("gamepaddisconnected", ({ gamepad }) => {
    const left = listed().map((pad) => pad.index);
    const gone = [...reports.keys()].filter((index) => index === gamepad?.index || !left.includes(index));
    for (const index of gone) reports.delete(index);
    link.sendNow("pad_unplugged", ...gone);
  });
}
