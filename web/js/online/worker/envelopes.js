// A packet as a signed and encrypted Nostr event. docs/protocol.md describes the format.

import { expand } from "@noble/hashes/hkdf.js";
import { scrypt } from "@noble/hashes/scrypt.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, hexToBytes, utf8ToBytes } from "@noble/hashes/utils.js";
import { decrypt, encrypt, getConversationKey } from "nostr-tools/nip44";
import { finalizeEvent, generateSecretKey, getPublicKey } from "nostr-tools/pure";
import { signCheckpoints } from "./checkpoints.js";

/**
 * @typedef {import("nostr-tools/pure").Event} Event
 * @typedef {{event: Event, stamp: number, text: string}} Letter Its signature is not checked yet.
 * @typedef {ReturnType<typeof createEnvelopes>} Envelopes
 */

const KIND = 24116; // in the ephemeral range, which relays pass on and needn't store
const SALT = "blockdrop room";
// A relay sees the topic, and could guess at the code from it. This makes each guess dear.
const STRETCHING = { N: 2 ** 13, r: 8, p: 1, dkLen: 32 };
const KEY_BYTES = 32;

/** @param {string} code @param {string} secret */
export function createEnvelopes(code, secret) {
  const secretKey = secret ? hexToBytes(secret) : generateSecretKey();
  const id = getPublicKey(secretKey);
  const roomKey = scrypt(code, SALT, STRETCHING);
  // Each sender has a key of their own, so that nobody can sign another's ciphertext as theirs.
  const derive = (/** @type {string} */ purpose) => expand(sha256, roomKey, utf8ToBytes(purpose), KEY_BYTES);
  const topic = bytesToHex(derive("topic"));

  /** @param {typeof decrypt} cipher @returns {(peer: string, text: string) => string | undefined} */
  const between = (cipher) => (peer, text) => {
    try {
      return cipher(text, getConversationKey(secretKey, peer));
    } catch {
      return undefined;
    }
  };

  return {
    id,
    secret: bytesToHex(secretKey),
    // No `since`, which would tie meeting to clocks. Some relays read a limit of 0 as none.
    filter: { kinds: [KIND], "#t": [topic], limit: 1 },
    sign: (/** @type {string} */ packet) => signCheckpoints(packet, id, secretKey),
    /** @param {string} text @param {number} stamp @param {number} unixSeconds */
    wrap(text, stamp, unixSeconds) {
      const content = encrypt(`${stamp} ${text}`, derive(id));
      return finalizeEvent({ kind: KIND, tags: [["t", topic]], created_at: unixSeconds, content }, secretKey);
    },
    /** Nothing, unless whoever wrote it had the code. @param {Event} event @returns {Letter | undefined} */
    unwrap(event) {
      try {
        const [, stamp, text] = /^(\d{1,15}) (.*)$/s.exec(decrypt(event.content, derive(event.pubkey))) ?? [];
        return stamp ? { event, stamp: Number(stamp), text } : undefined;
      } catch {
        return undefined;
      }
    },
    sealFor: between(encrypt),
    unsealFrom: between(decrypt),
  };
}
