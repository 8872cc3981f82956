// The page's sound: effects by name, music by its score, and staying alive through interruptions.
// Without Web Audio every call does nothing.

import { EFFECTS, TOP_COMBO } from "./effects.js";
import { pitchRatio, render } from "./instruments.js";
import { createMixer } from "./mixer.js";
import { createMusic, MUSIC_VOICES } from "./music.js";

const REPEAT_MS = 25; // the same sound again so soon would only be louder
const LATE_MS = 200; // a sound that can't start within this is better left out
const STUCK_MS = 1500; // long enough for wireless headphones to wake
const VOLUME_GLIDE_SECONDS = 0.01;

export function createSound() {
  /** @type {Map<string, AudioBuffer>} */
  const buffers = new Map();
  /** @type {Map<string, number>} */
  const playedAt = new Map();
  /** @type {import("./mixer.js").Mixer | undefined} */
  let mixer;
  /** @type {ReturnType<typeof createMusic> | undefined} */
  let playMusic;
  let renderingBegun = false;
  let hasHadGesture = false;
  /** The latest sound that came before its buffer or the context was ready.
   * @type {{ name: string, amount: number, time: number } | undefined} */
  let waiting;
  let volumes = { effects: 1, music: 1, muted: false };
  /** @type {import("./music.js").Music | null} */
  let music = null;
  /** The audio clock as a gesture last saw it, and since when it has read so. */
  let clock = { reading: -1, since: 0 };

  /** Opening the device and rendering the sounds take long, and would hold up the first key. */
  function prepare() {
    if (mixer) return;
    open();
    clock.reading = -1; // it isn't expected to run before a gesture
  }

  /** Call on every gesture: browsers start and resume audio only inside one. */
  function wake() {
    if (mixer && isDead(mixer.context)) close(mixer.context);
    if (!mixer) open();
    if (!hasHadGesture) {
      hasHadGesture = true;
      setMusic(music);
    }
    if (mixer && mixer.context.state !== "running") mixer.context.resume().then(playWaiting, ignore);
  }

  /** After a call, iOS can leave a context that never resumes, or one that claims to run and doesn't.
   * @param {AudioContext} context */
  function isDead({ currentTime, state }) {
    const now = performance.now();
    if (currentTime !== clock.reading) clock = { reading: currentTime, since: now };
    return state === "closed" || now - clock.since > STUCK_MS;
  }

  function open() {
    try {
      mixer = createMixer(buffers);
    } catch {
      return; // no Web Audio, or no device for it just now
    }
    clock = { reading: mixer.context.currentTime, since: performance.now() };
    playMusic = createMusic(mixer);
    if (!renderingBegun) renderAll(mixer.context.sampleRate).catch(console.warn);
    renderingBegun = true;
    setVolumes(volumes);
  }

  /** @param {AudioContext} context */
  function close(context) {
    playMusic?.(null);
    context.close().catch(ignore);
    mixer = playMusic = undefined;
  }

  /** One at a time, so that no frame has to wait for it.
   * @param {number} sampleRate */
  async function renderAll(sampleRate) {
    for (const [name, phrases] of Object.entries({ ...EFFECTS, ...MUSIC_VOICES })) {
      buffers.set(name, await render(phrases, sampleRate));
      playWaiting();
    }
  }

  /** @param {string} name
   * @param {number} amount Rows for a clear or a spin, the count for a combo or a charge. */
  function play(name, amount = 0) {
    if (!mixer || volumes.muted || !volumes.effects) return;
    const time = performance.now();
    if (time - (playedAt.get(name) ?? -Infinity) < REPEAT_MS) return;
    waiting = start(name, amount) ? undefined : { name, amount, time };
    if (!waiting) playedAt.set(name, time);
  }

  function playWaiting() {
    if (waiting && performance.now() - waiting.time < LATE_MS && start(waiting.name, waiting.amount)) {
      waiting = undefined;
    }
  }

  /** Sounds started on a stopped clock would all burst out when it resumes, so none is.
   * @param {string} name
   * @param {number} amount */
  function start(name, amount) {
    const variant = name in EFFECTS ? name : name + amount;
    if (mixer?.context.state !== "running" || !buffers.has(variant)) return false;
    const degrees = name === "combo" || name === "charge" ? clamp(amount, 1, TOP_COMBO) - 1 : 0;
    mixer.start(variant, pitchRatio(degrees), mixer.effects, 0);
    return true;
  }

  /** @param {typeof volumes} newVolumes Each from 0 to 1. */
  function setVolumes(newVolumes) {
    volumes = { ...volumes, ...newVolumes };
    if (!mixer) return;
    for (const bus of /** @type {const} */ (["effects", "music"])) {
      const gain = volumes.muted ? 0 : clamp(volumes[bus], 0, 1) ** 1.5; // nearer to how loud it seems
      mixer[bus].gain.setTargetAtTime(gain, mixer.context.currentTime, VOLUME_GLIDE_SECONDS);
    }
    setMusic(music);
  }

  /** @param {typeof music} newMusic */
  function setMusic(newMusic) {
    music = newMusic;
    playMusic?.(hasHadGesture && volumes.music && !volumes.muted ? music : null);
  }

  return { prepare, wake, play, setVolumes, setMusic };
}

/** @param {number} value
 * @param {number} low
 * @param {number} high */
function clamp(value, low, high) {
  return value > low ? Math.min(value, high) : low;
}

function ignore() {}
