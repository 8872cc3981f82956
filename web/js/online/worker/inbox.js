// Passes on each genuine packet once. Verifying is the dear part, so it comes last, and senders take turns at it.

import { verifyEvent } from "nostr-tools/pure";

/**
 * @typedef {import("./envelopes.js").Letter} Letter
 * @typedef {{source: string, sender: string, text: string, letter?: Letter}} Arrival
 *   The source is the relay or the peer that brought it. A packet that came straight over a link has no letter.
 * @typedef {{floor: number, recent: Set<number>}} Seen A sender's stamps: all up to `floor` count as seen.
 */

const STAMPS_KEPT = 64;
const MOST_SENDERS = 256;
const MOST_IN_A_LANE = 200;
const MOST_DIRECT = 4; // of one peer's. A device that can't keep up drops the oldest, which the protocol mends
const MOST_WAITING_CHARACTERS = 2 ** 20; // in a lane
const SLICE_MS = 10;
const CHARACTERS_A_MS = 1000; // that the page is given
const NEWCOMER_EVERY_MS = 50;

/** @param {import("./envelopes.js").Envelopes} envelopes @param {(arrival: Arrival) => void} deliver */
export function createInbox(envelopes, deliver) {
  let lastStamp = Date.now();
  /** Whatever our key signed before now is old. What this tab doesn't stamp from now on is another tab's. @type {Seen} */
  const own = { floor: lastStamp, recent: new Set() };
  /** The one who was heard longest ago is first. @type {Map<string, Seen>} */
  const senders = new Map();
  /** One for each link, for each source and known sender, and for each source's newcomers. The first is next. @type {Map<string, Arrival[]>} */
  const lanes = new Map();
  let isWorking = false;
  let newcomerDue = 0;

  const seenOf = (/** @type {string} */ sender) => (sender === envelopes.id ? own : senders.get(sender));

  /** @param {Letter} letter */
  function isCopy({ event, stamp }) {
    const seen = seenOf(event.pubkey);
    return seen !== undefined && (stamp <= seen.floor || seen.recent.has(stamp));
  }

  /** @param {Letter} letter */
  function remember({ event: { pubkey }, stamp }) {
    const seen = seenOf(pubkey) ?? { floor: -1, recent: new Set() };
    note(seen, stamp);
    senders.delete(pubkey);
    senders.set(pubkey, seen);
    if (senders.size > MOST_SENDERS) senders.delete(senders.keys().next().value ?? "");
  }

  /** Keys cost nothing to make, so new ones are let in slowly: they must not push out those who are known. @param {Letter} letter */
  function mustWait({ event }) {
    if (seenOf(event.pubkey)) return false;
    if (performance.now() < newcomerDue) return true;
    newcomerDue = performance.now() + NEWCOMER_EVERY_MS;
    return false;
  }

  function work() {
    const end = performance.now() + SLICE_MS;
    let characters = 0;
    // A lane that has had its turn is set again, which puts it last, and this loop comes round to it.
    for (const [name, lane] of lanes) {
      if (performance.now() > end) break;
      const [{ letter, text }] = lane;
      if (letter && mustWait(letter)) continue;
      const [arrival] = lane.splice(0, 1);
      lanes.delete(name);
      if (lane.length) lanes.set(name, lane);
      if (letter && (isCopy(letter) || !verifyEvent(letter.event))) continue;
      if (letter) remember(letter);
      deliver(arrival);
      characters += text.length;
    }
    isWorking = lanes.size > 0 || characters > 0;
    if (isWorking) setTimeout(work, characters / CHARACTERS_A_MS);
  }

  return {
    /** @param {string} source @param {import("./envelopes.js").Event} event */
    take(source, event) {
      const letter = envelopes.unwrap(event);
      if (!letter || isCopy(letter)) return;
      const name = seenOf(event.pubkey) ? `${source} ${event.pubkey}` : source;
      const lane = lanes.get(name) ?? [];
      const characters = lane.reduce((sum, each) => sum + each.text.length, 0);
      if (lane.length >= MOST_IN_A_LANE || characters > MOST_WAITING_CHARACTERS) return;
      lanes.set(name, [...lane, { source, sender: event.pubkey, text: letter.text, letter }]);
      if (!isWorking) work();
    },
    /** @param {string} peer @param {string} text */
    takeDirect(peer, text) {
      const name = `link ${peer}`;
      lanes.set(name, [...(lanes.get(name) ?? []), { source: peer, sender: peer, text }].slice(-MOST_DIRECT));
      if (!isWorking) work();
    },
    /** For an event of ours. It follows the clock so that it still rises after a reload. */
    nextStamp() {
      lastStamp = Math.max(lastStamp + 1, Date.now());
      note(own, lastStamp);
      return lastStamp;
    },
  };
}

/** @param {Seen} seen @param {number} stamp */
function note(seen, stamp) {
  seen.recent.add(stamp);
  if (seen.recent.size <= STAMPS_KEPT) return;
  seen.floor = Math.min(...seen.recent);
  seen.recent.delete(seen.floor);
}
