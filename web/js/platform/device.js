/** What this device has: storage, vibration and the wake lock. A browser may lack or refuse any. */

/** For `Host`, in game/blockdrop/app/page/host.py. */
export function deviceFacts() {
  const hasTouchScreen = navigator.maxTouchPoints > 0;
  const touch = matchMedia("(pointer: coarse)").matches;
  // An iPad calls itself a Mac, but no Mac has a touch screen.
  const { userAgent } = navigator;
  const isIos = /iPhone|iPad/.test(userAgent) || (userAgent.includes("Macintosh") && hasTouchScreen);
  return {
    installed: matchMedia("(display-mode: standalone)").matches,
    touch,
    vibrates: touch && "vibrate" in navigator, // desktop Chrome has the function too, and no motor
    shares: "share" in navigator,
    width: innerWidth,
    height: innerHeight,
    runs_saved_pages: !isIos, // iOS only previews a saved HTML file, with scripts off
    utc_offset_minutes: -new Date().getTimezoneOffset(),
    open_bot: keptInTab("open-bot"),
    kept_room: keptInTab("room"),
  };
}

/**
 * What this tab has under the name, which outlasts a reload. Given a text, it keeps that; an empty one removes it.
 * @param {string} name @param {string} [text]
 */
export function keptInTab(name, text) {
  const key = `blockdrop:${name}`;
  try {
    if (text) sessionStorage.setItem(key, text);
    if (text === "") sessionStorage.removeItem(key);
    return sessionStorage.getItem(key) ?? "";
  } catch {
    return ""; // storage is blocked
  }
}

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

/** @type {Promise<WakeLockSentinel | undefined> | undefined} */
let wakeLock;

/** @param {boolean} wanted */
export function keepAwake(wanted) {
  wakeLock?.then((lock) => lock?.release());
  wakeLock = wanted ? navigator.wakeLock?.request("screen").catch(() => undefined) : undefined;
}

// The browser lets go of the lock whenever the tab is hidden.
document.addEventListener("visibilitychange", () => document.hidden || keepAwake(wakeLock !== undefined));
