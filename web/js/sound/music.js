// Plays a score. A timer runs only while it plays, and books notes a little ahead on the audio clock.

import { barOf, notesAt } from "./arrangement.js";

/** @import { Score } from "./arrangement.js" */
/** @import { Mixer } from "./mixer.js" */
/** @import { Phrase } from "./instruments.js" */
/** @typedef {{ score: Score, pace: number, tension: number }} Music */

/** Each instrument is rendered at one pitch, D. Other notes are that one played faster or slower.
 * @type {Record<string, Phrase[]>} */
export const MUSIC_VOICES = {
  bass: [["bass", [-5], 0.06]],
  pluck: [["pluck", [-5], 0.06]],
  pad: [["pad", [0], 0.013]],
  marimba: [["marimba", [5], 0.05]],
  harp: [["harp", [5], 0.042]],
  keys: [["keys", [5], 0.04]],
  flute: [["flute", [5], 0.04]],
  bell: [["bell", [5], 0.045]],
  kick: [["felt", [-10], 0.05]],
  wood: [["wood", [5], 0.018]],
  tick: [["tick", [20], 0.008]],
};

const TIMER_MS = 250;
const AHEAD_SECONDS = 0.6;
const FADE_SECONDS = 0.15;

/** @param {Music} music */
const eighthSeconds = ({ score, pace, tension }) => 30 / (score.tempo * (1 + 0.03 * pace + 0.05 * tension));

/** @param {Mixer} mixer */
export function createMusic(mixer) {
  /** @type {Music} */
  let wanted;
  /** Another score waits for the end of the bar. @type {Score} */
  let score;
  /** Each score carries on from where it stopped, so that short games don't all hear its opening.
   * @type {Map<Score, number>} */
  const places = new Map();
  let eighth = 0;
  let due = 0;
  let timer = 0;
  /** Each run has its own, so that a new one can start while the last fades.
   * @type {GainNode} */
  let fader;

  function takeUpTheScore() {
    if (score) places.set(score, eighth - (eighth % barOf(score)));
    score = wanted.score;
    eighth = places.get(score) ?? 0;
  }

  function book() {
    const now = mixer.context.currentTime;
    due = Math.max(due, now + 0.02); // after a stall, carry on rather than catch up
    for (; due < now + AHEAD_SECONDS; due += eighthSeconds({ ...wanted, score }), eighth++) {
      if (score !== wanted.score && eighth % barOf(score) === 0) takeUpTheScore();
      for (const [voice, semitones, gain] of notesAt(score, eighth, wanted.tension))
        mixer.start(voice, 2 ** (semitones / 12), level(gain * score.volume), due);
    }
  }

  /** A note is one node, so the few levels that notes have are shared. @type {Map<number, GainNode>} */
  const levels = new Map();
  /** @param {number} gain */
  function level(gain) {
    const node = levels.get(gain) ?? new GainNode(mixer.context, { gain });
    if (!levels.has(gain)) node.connect(fader);
    levels.set(gain, node);
    return node;
  }

  /** @param {Music | null} music */
  return function setMusic(music) {
    if (music) wanted = music;
    if (music && !timer) {
      fader = new GainNode(mixer.context);
      fader.connect(mixer.music);
      levels.clear();
      takeUpTheScore();
      due = mixer.context.currentTime + 0.1;
      timer = setInterval(book, TIMER_MS);
    } else if (!music && timer) {
      clearInterval(timer);
      timer = 0;
      fader.gain.setTargetAtTime(0, mixer.context.currentTime, FADE_SECONDS);
    }
  };
}
