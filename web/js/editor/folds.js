/**
 * A browser lays out a line of mixed directions or stacked accents at a cost that grows as the square of its
 * length. So the editor shows such a line in several rows. The code itself never has these folds.
 */

const MARK = "↪\u2060";
const FOLD = `\n${MARK}`;
const LONGEST_LINE = 2000;
const ROW = /.{1,1000}/gsu;

/** @param {string} line */
const foldedLine = (line) =>
  line.length > LONGEST_LINE && /\P{ASCII}/u.test(line) ? line.match(ROW)?.join(FOLD) : line;

/** @param {string} code */
export const folded = (code) => code.split("\n").map(foldedLine).join("\n");

/** @param {string} shown */
export const unfolded = (shown) => shown.replaceAll(FOLD, "");

/** A row that carries on the one above gets no number. @param {import("prism-code-editor").PrismEditor} editor */
export function markFolds({ value, wrapper, lines }) {
  if (!value.includes(FOLD) && !wrapper.querySelector(".fold")) return;
  for (const line of lines) line.classList.toggle("fold", line.textContent?.startsWith(MARK));
}
