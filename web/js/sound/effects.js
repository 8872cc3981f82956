// What each event sounds like. Moves and turns are short, quiet knocks; rewards are bells.
// A phrase is [instrument, scale degrees, gain, seconds between notes, seconds before the first].

/** @import { Phrase } from "./instruments.js" */

/** Rendered in this order, so what a player hears first comes first. Where a name has variants, the number
 * after it is the amount.
 * @type {Record<string, Phrase[]>} */
// biome-ignore format: a table
export const EFFECTS = {
  menu_select: [["marimba", [6, 8], 0.1, 0.055]],
  menu_move: [["wood", [8], 0.05], ["marimba", [1], 0.035]],
  countdown: [["marimba", [3], 0.18], ["wood", [3], 0.05]],
  go: [["marimba", [0, 5], 0.11], ["bell", [8, 10], 0.06]],

  move: [["wood", [4], 0.07]],
  rotate: [["wood", [6, 8], 0.06, 0.022]],
  soft_drop: [["wood", [0], 0.045]],
  hard_drop: [["felt", [-7], 0.22], ["wood", [-1], 0.08]],
  lock: [["felt", [-3], 0.11]],
  hold: [["breath", [2], 0.08], ["wood", [7, 5], 0.04, 0.05]],
  spin_turn: [["glass", [9, 11], 0.06, 0.03]],

  clear1: [["marimba", [3, 5], 0.11, 0.03], ["glass", [10], 0.03, 0, 0.03]],
  clear2: [["marimba", [2, 5, 7], 0.11, 0.045], ["glass", [12], 0.03, 0, 0.09]],
  clear3: [["marimba", [2, 3, 5, 8], 0.11, 0.045], ["bell", [10], 0.05, 0, 0.135]],
  quad: [["bass", [-5], 0.07], ["marimba", [0, 3, 5, 7], 0.1, 0.045], ["bell", [8, 10], 0.07, 0.06, 0.18]],
  spin0: [["glass", [9, 7, 8], 0.08, 0.05]],
  spin1: [["glass", [9, 7, 10], 0.08, 0.05], ["marimba", [-1, 4], 0.08, 0.1]],
  spin2: [["glass", [9, 7, 10, 12], 0.08, 0.05], ["bell", [4, 7], 0.07, 0.15]],
  spin3: [["glass", [9, 7, 10, 12, 14], 0.08, 0.05], ["bell", [4, 7, 9], 0.06, 0.1], ["bass", [-6], 0.06]],
  combo: [["glass", [5], 0.09, 0, 0.06], ["marimba", [0], 0.04, 0, 0.06]],
  long_combo: [["harp", [3, 5, 6, 8, 9, 11], 0.05, 0.035, 0.1], ["pluck", [-4], 0.05, 0, 0.1]],
  back_to_back: [["bell", [11, 13], 0.045, 0.09, 0.3]],
  charge: [["pluck", [1, 4], 0.06, 0.05, 0.26], ["glass", [6], 0.06, 0, 0.36]],
  surge: [["bass", [-9, -7, -4], 0.11, 0.087], ["breath", [3, 6, 9], 0.08, 0.087], ["bell", [5, 8, 12], 0.06, 0.087]],
  perfect_clear: [["bell", [5, 7, 8, 10, 12, 13, 15], 0.055, 0.075, 0.35], ["bass", [-2], 0.06, 0, 0.35]],
  level_up: [["marimba", [3, 4, 5, 6], 0.08, 0.09, 0.25], ["bell", [8], 0.08, 0, 0.61]],

  danger: [["breath", [-1, -1], 0.11, 0.22], ["felt", [-6, -6], 0.07, 0.22]],
  garbage: [["felt", [-9, -8, -6], 0.14, 0.055]],
  attack: [["breath", [6, 9], 0.06, 0.06]],
  out: [["marimba", [1, -2], 0.05, 0.08]],
  knock_out: [["felt", [-7], 0.16], ["pluck", [3, 5, 8], 0.08, 0.06], ["bell", [10], 0.06, 0, 0.2]],
  flood: [["bass", [-9, -8, -6], 0.12, 0.22], ["breath", [-1, 1, 3], 0.1, 0.22], ["felt", [-9, -9, -9], 0.14, 0.22]],

  win: [["marimba", [0, 2, 3, 5, 3], 0.12, 0.12], ["bell", [5, 7, 10], 0.07, 0.03, 0.62], ["bass", [-5], 0.1, 0, 0.62]],
  lose: [["marimba", [4, 2, 1, -1], 0.14, 0.19], ["bass", [-6], 0.11, 0, 0.57]],
  best: [["glass", [8, 10, 12, 10, 12, 13], 0.06, 0.085], ["bell", [10, 15], 0.05, 0, 0.55]],
  medal: [["keys", [3, 5, 7, 8], 0.07, 0.11], ["bell", [13], 0.06, 0, 0.46], ["pluck", [-2], 0.07, 0, 0.33]],
  fault: [["marimba", [-1, -2], 0.11, 0.09], ["wood", [-1], 0.05]],
  solved: [["bell", [5, 8, 10], 0.09, 0.1]],
};

/** A combo or a charge climbs the scale a degree at a time, as far as this; higher would be shrill. */
export const TOP_COMBO = 12;
