/** The curves that effects and landscapes are made of. Each gives a number from 0 to 1. */

/** It looks random, but is the same each time: a spark keeps its course, a hill its shape. */
export const scatter = (/** @type {number} */ n) => Math.abs(Math.sin(n * 12.9898) * 43758.5453) % 1;

/** Eases from one scattered value to the next, at each whole `n`. @param {number} n */
export function rolling(n) {
  const [whole, part] = [Math.floor(n), n - Math.floor(n)];
  return scatter(whole) + (scatter(whole + 1) - scatter(whole)) * part * part * (3 - 2 * part);
}

/** It rises quickly at first. */
export const easeOut = (/** @type {number} */ t) => 1 - (1 - t) ** 3;
