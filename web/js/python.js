/** The one channel to Python: an event goes in, and a JSON list of `[receiver, ...arguments]` comes back. */

/**
 * @typedef {(kind: string, ...args: any[]) => string | undefined} Python
 * @typedef {(kind: string, ...args: (string | number | boolean)[]) => boolean} Send
 * @typedef {Omit<import("./messages.js").Messages, "used" | "releases_wait">} Receivers
 * @typedef {ReturnType<typeof createLink>} Link
 */

/** @param {(error: unknown) => void} onFailure */
export function createLink(onFailure) {
  /** @type {Python | undefined} */
  let python;
  /** @type {Record<string, (...args: any[]) => void>} */
  let receivers = {};
  /** @type {[string, any[]][]} */
  const waiting = [];
  let releasesWait = false;
  /** The arguments of a "key_up" that goes just before the next event. @type {any[] | undefined} */
  let release;
  let busy = false;
  let failed = false;
  let busyMs = 0;

  /** @param {Python} handle @param {string} kind @param {any[]} args */
  function exchange(handle, kind, args) {
    let used = false;
    for (const [name, ...values] of JSON.parse(handle(kind, ...args) ?? "[]")) {
      if (name === "used") used = true;
      else if (name === "releases_wait") [releasesWait] = values;
      else receivers[name](...values);
    }
    return used;
  }

  /**
   * Returns whether Python used the event. One that comes before Python is up, or that carrying out a reply
   * sets off, waits its turn.
   * @type {Send}
   */
  function send(kind, ...args) {
    sendRelease();
    if (failed) return false;
    if (!python || busy) {
      waiting.push([kind, args]);
      return false;
    }
    busy = true;
    const began = performance.now();
    try {
      const used = exchange(python, kind, args);
      for (let next = waiting.shift(); next; next = waiting.shift()) exchange(python, ...next);
      return used;
    } catch (error) {
      fail(error);
      return false;
    } finally {
      busy = false;
      busyMs += performance.now() - began;
    }
  }

  /** The one that is waiting, if there is one. */
  function sendRelease() {
    const args = release;
    release = undefined;
    if (args) send("key_up", ...args);
  }

  /** Python hears nothing more. @param {unknown} error */
  function fail(error) {
    failed = true;
    onFailure(error);
  }

  return {
    send,
    fail,
    sendRelease,
    /** For events that would be stale by the time Python is up. @type {Send} */
    sendNow: (kind, ...args) => python !== undefined && send(kind, ...args),
    /**
     * Returns whether a "key_up" can wait, and if so keeps it. It still acts at its own time, and costs far less:
     * most of an event's cost is in bringing Python back into the processor's caches.
     * @param {...any} args
     */
    putOffRelease(...args) {
      sendRelease();
      if (releasesWait) release = args;
      return releasesWait;
    },
    /** All the time that events have taken so far. */
    busyMs: () => busyMs,
    isConnected: () => python !== undefined,
    /** @param {string} question */
    ask(question) {
      sendRelease();
      return python && !failed ? JSON.parse(python(question) ?? "null") : undefined;
    },
    /** @param {Receivers} given */
    receive(given) {
      receivers = given;
    },
    /** @param {Python} handle @param {...any} args */
    connect(handle, ...args) {
      python = handle;
      send("start", ...args);
      if (failed) throw new Error("The game could not start.");
    },
  };
}
