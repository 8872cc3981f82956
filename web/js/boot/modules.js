// Adds the game's modules to Python: those of a first game before `ready`, and the late ones after it.
// blockdrop/app/late_modules.py decides what must wait for those.

import { StartFailure } from "./failures.js";
import { readPacked, shareArrived, whenArrived } from "./payloads.js";
import { addModules } from "./runtime.js";

/** @typedef {ReturnType<typeof createLateModules>} LateModules */

/**
 * Python unpacks it in one go, where the browser's streams would give way to parsing the rest of the file.
 * @param {any} pyodide @param {string} name
 */
export function addPayload(pyodide, name) {
  const packed = readPacked(name);
  try {
    addModules(pyodide, packed);
  } catch (error) {
    throw new StartFailure("damaged", error);
  }
}

/** @param {any} pyodide */
export function createLateModules(pyodide) {
  let areAdded = false;
  /** @type {unknown} */
  let failure;

  /** Returns the share that has arrived. At 1 they are added at once, so nothing waits for what is here. */
  function load() {
    if (areAdded) return 1;
    if (failure) throw failure;
    const share = shareArrived("modules");
    if (share < 1 && document.readyState === "loading") return share;
    try {
      areAdded = true; // first, since an import that fails meanwhile would come back here
      addPayload(pyodide, "modules");
      return 1;
    } catch (error) {
      [areAdded, failure] = [false, error];
      throw error;
    }
  }

  const python = pyodide.pyimport("blockdrop.app.late_modules");
  python.expect(load);
  pyodide.pyimport("_pyodide.importer").on_missing(load);

  return {
    /** @param {string} storedKeys as JSON @returns {boolean} */
    areNeededToStart: (storedKeys) => python.are_needed_to_start(storedKeys),
    /** Resolves to whether it loaded them. Rejects if the copy is bad. @param {() => boolean} isStillWanted */
    async loadOnArrival(isStillWanted) {
      await whenArrived("modules");
      return isStillWanted() && load() === 1;
    },
    /** Why `load` threw, which Python can only report as an error of its own. */
    failure: () => failure,
  };
}
