/** Storage, vibration, history and the wake lock. A browser may lack or refuse any of them. */

/**
 * localStorage, for Python. A `set` that is refused gives the cause; anything else, undefined.
 * @param {"get" | "set" | "remove" | "keys"} operation @param {string} key @param {string} text
 */
export function store(operation, key = "", text = "") {
  try {
    if (operation === "get") return localStorage.getItem(key) ?? undefined;
    if (operation === "keys") return JSON.stringify(Object.keys(localStorage));
    return operation === "set" ? localStorage.setItem(key, text) : localStorage.removeItem(key);
  } catch (error) {
    if (operation !== "set") return undefined;
    return error instanceof DOMException && error.name === "QuotaExceededError" ? "full" : "blocked";
  }
}

/** @param {number} ms */
export function vibrate(ms) {
  // Before the first tap, a browser refuses and complains.
  if (navigator.userActivation?.hasBeenActive !== false) navigator.vibrate?.(ms);
}

/** @type {{onclose: (() => void) | null, destroy(): void} | undefined} */
let backWatcher;

/**
 * Android's Back would leave the page. Where the browser allows, it calls `onBack` instead, while `wanted`.
 * @param {boolean} wanted @param {() => void} onBack
 */
export function catchBack(wanted, onBack) {
  const { CloseWatcher } = /** @type {any} */ (window);
  backWatcher?.destroy();
  backWatcher = wanted && CloseWatcher ? new CloseWatcher() : undefined;
  if (!backWatcher) return;
  backWatcher.onclose = () => {
    catchBack(true, onBack); // each is good for one press
    onBack();
  };
}

export const forgetLink = () => history.replaceState(null, "", location.href.split("#")[0]);

/** @type {Promise<WakeLockSentinel | undefined> | undefined} */
let wakeLock;

/** @param {boolean} wanted */
export function keepAwake(wanted) {
  wakeLock?.then((lock) => lock?.release());
  wakeLock = wanted ? navigator.wakeLock?.request("screen").catch(() => undefined) : undefined;
}

// The browser lets go of the lock whenever the tab is hidden.
document.addEventListener("visibilitychange", () => document.hidden || keepAwake(wakeLock !== undefined));
