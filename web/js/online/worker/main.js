// A room's worker. Signing and verifying take milliseconds each, and its timers keep time in a hidden tab.

import { LINGER_MS, MOST_CHARACTERS } from "../limits.js";
import { areCheckpointsGenuine } from "./checkpoints.js";
import { createEnvelopes } from "./envelopes.js";
import { createInbox } from "./inbox.js";
import { connectRelay } from "./relay.js";

/**
 * @typedef {typeof requests} Requests
 * @typedef {<Name extends keyof Requests>(name: Name, ...args: Parameters<Requests[Name]>) => void} ToWorker
 * @typedef {| import("../main.js").News
 *   | [kind: "pulse"]
 *   | [kind: "closed"]
 *   | [kind: "signed", peers: string[], text: string]
 *   | [kind: "wrapped", via: string[], event: string]
 *   | [kind: "unsealed", peer: string, call: number, description: RTCSessionDescriptionInit]} FromWorker
 */

const PULSE_MS = 95; // so that the page has it within 100
const MOST_CLOCK_ERROR_S = 30;
const LONGEST_RETRIED = 2000; // a longer packet may have been refused for its size, so an empty one stands in

/** @type {ReturnType<typeof createEnvelopes>} */
let envelopes;
/** @type {ReturnType<typeof createInbox>} */
let inbox;
/** @type {ReturnType<typeof connectRelay>[]} */
const relays = [];
let clockErrorS = 0;
let pulse = 0;
let latest = { text: "", stamp: 0 };

/** @param {FromWorker} message */
const tell = (message) => postMessage(message);
const unixSeconds = () => Math.round(Date.now() / 1000) - clockErrorS;
/** Dated anew each time. Whoever has had it already knows it by its stamp. */
const latestEvent = () => envelopes.wrap(latest.text, latest.stamp, unixSeconds());

/** @param {import("./inbox.js").Arrival} arrival */
function deliver({ source, sender, text, letter }) {
  if (text.length > MOST_CHARACTERS || !areCheckpointsGenuine(text)) tell(["offence", sender]);
  else if (text) tell(["heard", sender, text, !letter]);
  if (letter && relays.some((relay) => relay.url === source)) setClock(letter.event.created_at);
}

/** Relays refuse an event whose date is far off. If they all refuse ours, we take the date of one that they took. @param {number} dateS */
function setClock(dateS) {
  const errorS = Math.round(unixSeconds() - dateS);
  if (Math.abs(errorS) <= MOST_CLOCK_ERROR_S || relays.some((relay) => relay.isUp())) return;
  clockErrorS += errorS;
  for (const relay of relays) relay.forgive();
}

const requests = {
  /** @param {string} code @param {string[]} urls @param {string} secret @param {boolean} isSecurePage */
  open(code, urls, secret, isSecurePage) {
    envelopes = createEnvelopes(code, secret);
    inbox = createInbox(envelopes, deliver);
    tell(["opened", envelopes.id, envelopes.secret]);
    for (const url of new Set(urls)) {
      // Browsers block these, except on the device itself.
      if (isSecurePage && /^ws:\/\/(?!(localhost|127\.0\.0\.1|\[::1\])([:/]|$))/i.test(url)) {
        tell(["relay", url, "insecure"]);
        continue;
      }
      const onEvent = (/** @type {import("nostr-tools/pure").Event} */ event) => inbox.take(url, event);
      relays.push(connectRelay(url, envelopes, onEvent, (state) => tell(["relay", url, state]), latestEvent));
    }
  },
  /** @param {string} packet @param {string[]} via */
  publish(packet, via) {
    const up = relays.filter((relay) => relay.isUp());
    if (!up.length && !via.length) return;
    const [text, stamp] = [envelopes.sign(packet), inbox.nextStamp()];
    const event = envelopes.wrap(text, stamp, unixSeconds());
    if (up.length) latest = { text: text.length > LONGEST_RETRIED ? "" : text, stamp };
    for (const relay of up) relay.publish(event);
    if (via.length) tell(["wrapped", via, JSON.stringify(event)]);
  },
  /** @param {string[]} peers @param {string} packet */
  sign: (peers, packet) => tell(["signed", peers, envelopes.sign(packet)]),
  /** @param {string} peer @param {string} packet */
  takeDirect: (peer, packet) => inbox.takeDirect(peer, packet),
  /** An event that came over a link. @param {string} peer @param {string} json */
  take(peer, json) {
    let event;
    try {
      event = JSON.parse(json);
    } catch {
      return;
    }
    inbox.take(peer, event);
  },
  /** @param {string} peer @param {number} call @param {string} sdp */
  seal(peer, call, sdp) {
    const sealed = envelopes.sealFor(peer, sdp);
    if (sealed) tell(["signal", peer, call, sealed]);
  },
  /** @param {string} peer @param {number} call @param {"offer" | "answer"} type @param {string} sealed */
  unseal(peer, call, type, sealed) {
    const sdp = envelopes.unsealFrom(peer, sealed);
    if (sdp) tell(["unsealed", peer, call, { type, sdp }]);
  },
  timePulse() {
    clearTimeout(pulse);
    pulse = setTimeout(tell, PULSE_MS, ["pulse"]);
  },
  wake() {
    for (const relay of relays) relay.wake();
  },
  reconnect() {
    for (const relay of relays) relay.reconnect();
  },
  close() {
    tell(["closed"]);
    setTimeout(() => {
      for (const relay of relays) relay.close();
      self.close();
    }, LINGER_MS);
  },
};

self.onmessage = ({ data: [name, ...args] }) =>
  Reflect.apply(requests[/** @type {keyof Requests} */ (name)], undefined, args);
