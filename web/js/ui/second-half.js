/** The second player's half of the stage. */

import { all, byId } from "./dom.js";

export const SECOND = "second-";

/** It is a copy of the first's, with `SECOND` before each id. */
export function addSecondHalf() {
  document.getElementById(`${SECOND}half`)?.remove(); // a copy that "Save page as" wrote has one already
  const half = /** @type {HTMLElement} */ (byId("half").cloneNode(true));
  for (const part of [half, ...all("[id]", half)]) part.id = SECOND + part.id;
  half.hidden = true;
  byId("half").after(half);
}
