// Stays subscribed to one relay, and spares it when it refuses our events.

import { AbstractRelay } from "nostr-tools/abstract-relay";

/** @typedef {import("./envelopes.js").Event} Event */

const CONNECT_MS = 8000;
const ANSWER_MS = 5000;
const FIRST_RETRY_MS = 500;
const LONGEST_RETRY_MS = 10_000; // well within the grace that a match gives
const FIRST_PAUSE_MS = 1000;
const LONGEST_PAUSE_MS = 60_000;
const LONGEST_MESSAGE = 2 ** 17;
const TIMED_OUT = "publish timed out"; // the library's words

/**
 * @param {string} url
 * @param {import("./envelopes.js").Envelopes} envelopes
 * @param {(event: Event) => void} onEvent
 * @param {(state: import("../main.js").RelayState) => void} onState
 * @param {() => Event} latestEvent is tried again after a pause, to learn whether the relay still refuses
 */
export function connectRelay(url, { id, filter }, onEvent, onState, latestEvent) {
  /** @type {AbstractRelay | undefined} */
  let current;
  let state = "";
  let isSubscribed = false;
  let isRefusing = false;
  let retryMs = FIRST_RETRY_MS;
  let retry = 0;
  let pauseMs = 0;
  /** @type {number | undefined} */
  let pause;
  let acceptedAt = 0;
  let heardAt = 0; // by `Date`, which goes on while the device sleeps

  class Socket extends WebSocket {
    /** @param {string | URL} address */
    constructor(address) {
      super(address);
      this.addEventListener("message", (message) => {
        heardAt = Date.now();
        const { data } = message;
        if (typeof data !== "string" || data.length > LONGEST_MESSAGE) message.stopImmediatePropagation();
      });
    }
  }

  /** @param {import("../main.js").RelayState} next */
  function show(next) {
    if (next !== state) onState(next);
    state = next;
  }

  const showSubscribed = () => show(isRefusing ? "refusing" : "up");

  async function connect() {
    close();
    if (state !== "down") show("connecting");
    let relay;
    try {
      // The inbox verifies. The library's own reconnecting is not used: it adds `since`, and waits ten seconds.
      relay = new AbstractRelay(url, {
        verifyEvent: () => true,
        websocketImplementation: Socket,
        enablePing: true,
      });
      current = Object.assign(relay, { publishTimeout: ANSWER_MS, onnotice() {} });
      await relay.connect({ timeout: CONNECT_MS });
      if (relay === current) subscribe(relay);
    } catch {
      if (relay === current) lose();
    }
  }

  /** @param {AbstractRelay} relay */
  function subscribe(relay) {
    relay.subscribe([filter], {
      oneose() {
        if (relay !== current) return;
        isSubscribed = true;
        showSubscribed();
        if (pause === undefined) tryAgain();
      },
      onevent(event) {
        // Some relays store even ephemeral events, and send those first.
        if (relay !== current || !isSubscribed) return;
        if (event.pubkey === id) accept(); // Some never answer an ephemeral event, except by this echo.
        onEvent(event);
      },
      onclose: () => relay === current && lose(),
    });
  }

  function close() {
    const relay = current;
    [current, isSubscribed] = [undefined, false];
    clearTimeout(retry);
    relay?.close();
  }

  function lose() {
    close();
    show("down");
    // At random, so that a room doesn't come back all at once.
    retry = setTimeout(connect, retryMs * (1 - Math.random() / 2));
    retryMs = Math.min(2 * retryMs, LONGEST_RETRY_MS);
  }

  function accept() {
    [acceptedAt, retryMs] = [Date.now(), FIRST_RETRY_MS];
    isRefusing = pause !== undefined;
    showSubscribed();
  }

  /** Each refusal doubles the pause, and each event that is taken halves it. So it settles near the relay's limit. */
  function refuse() {
    if (pause !== undefined) return;
    pauseMs = Math.min(Math.max(FIRST_PAUSE_MS, 2 * pauseMs), LONGEST_PAUSE_MS);
    [pause, isRefusing] = [setTimeout(tryAgain, pauseMs), true];
    showSubscribed();
  }

  function tryAgain() {
    clearTimeout(pause);
    pause = undefined;
    if (isSubscribed && isRefusing) publish(latestEvent());
  }

  /** @param {Event} event */
  async function publish(event) {
    const [relay, sentAt] = [current, Date.now()];
    try {
      await relay?.publish(event);
      if (relay !== current) return;
      accept();
    } catch (error) {
      if (relay !== current) return;
      if (!(error instanceof Error && error.message === TIMED_OUT)) return refuse();
      if (heardAt < sentAt) return lose();
      if (acceptedAt < sentAt) return refuse();
    }
    pauseMs /= 2;
  }

  connect();
  return {
    url,
    publish,
    close,
    reconnect: connect,
    isUp: () => state === "up",
    /** A socket seldom survives a phone's sleep, and may not say so. */
    wake() {
      if (Date.now() - heardAt > ANSWER_MS || state === "down") connect();
    },
    /** The cause of its refusals may have gone. */
    forgive() {
      pauseMs = 0;
      tryAgain();
    },
  };
}
