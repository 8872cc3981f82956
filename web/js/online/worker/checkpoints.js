// Signs and verifies the lines after a packet's first. Each is a signer, a signature and a claim about their log.

import { finalizeEvent, getEventHash, verifyEvent } from "nostr-tools/pure";

const KIND = 24117;
const MOST_CHECKPOINTS = 6; // in a packet
const UNSIGNED = "0".repeat(128);
const CHECKPOINT = /^([0-9a-f]{64}) ([0-9a-f]{128}) ([0-9a-f ]{1,100})$/;

/** A claim is signed as an event that is never published. @param {string} content */
const eventOf = (content) => ({ kind: KIND, created_at: 1, tags: [], content });

/** Other members' checkpoints are signed already. @param {string} packet @param {string} id @param {Uint8Array} secretKey */
export function signCheckpoints(packet, id, secretKey) {
  const start = `${id} ${UNSIGNED} `;
  const sign = (/** @type {string} */ claim) =>
    `${id} ${finalizeEvent(eventOf(claim), secretKey).sig} ${claim}`;
  return packet
    .split("\n")
    .map((line) => (line.startsWith(start) ? sign(line.slice(start.length)) : line))
    .join("\n");
}

/** @param {string} packet */
export function areCheckpointsGenuine(packet) {
  const lines = packet.split("\n").slice(1);
  return lines.length <= MOST_CHECKPOINTS && lines.every(isGenuine);
}

/** @param {string} line */
function isGenuine(line) {
  const [, pubkey, sig, claim] = CHECKPOINT.exec(line) ?? [];
  if (!claim) return false;
  const event = { ...eventOf(claim), pubkey };
  return verifyEvent({ ...event, id: getEventHash(event), sig });
}
