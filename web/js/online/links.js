/** A WebRTC data channel to each peer that Python calls. A call that goes wrong simply never opens a link. */

import { LINGER_MS } from "./limits.js";

/** @typedef {{call: number, connection: RTCPeerConnection, channel: RTCDataChannel, isOpen: boolean}} Link */

const LONGEST_GATHERING_MS = 1500;
const LONGEST_DESCRIPTION = 2560; // NIP-44 pads a longer one to over 4,000 characters
const MOST_BUFFERED_BYTES = 2 ** 20;
// Four times what Python allows. The burst is for what piles up while a tab is frozen.
const PACKETS_A_SECOND = 400;
const BURST = 4000;
const CHARACTERS_A_PACKET = 1000; // a longer one counts as several
// What we pass on for one peer must never look like a flood of ours.
const PASSED_A_SECOND = 4;
const PASSED_BURST = 16;
const CHARACTERS_A_PASSED = 12_000;
const LONGEST_EVENT = 45_000; // of the longest packet

// A message's first character says what the rest is: a packet, an event to pass on, or one that was passed on.
const [PACKET, TO_PASS_ON, PASSED_ON] = ["0", "1", "2"];

/**
 * @param {Record<string, string>[]} iceServers
 * @param {(news: import("./main.js").News) => void} tell
 * @param {import("./worker/main.js").ToWorker} toWorker
 */
export function createLinks(iceServers, tell, toWorker) {
  /** @type {Map<string, Link>} */
  const byPeer = new Map();

  /** @param {string} peer @param {number} call */
  const isCurrent = (peer, call) => byPeer.get(peer)?.call === call;

  /** @param {string} peer @param {number} call */
  function connect(peer, call) {
    hangUp(peer);
    try {
      const connection = new RTCPeerConnection();
      addIceServers(connection, iceServers);
      // Unordered, so that a lost packet holds up no later one.
      const channel = connection.createDataChannel("", { negotiated: true, id: 0, ordered: false });
      const link = { call, connection, channel, isOpen: false };
      byPeer.set(peer, link);
      listen(peer, link);
      return link;
    } catch {
      return undefined; // The browser has no WebRTC, or forbids it.
    }
  }

  /** @param {string} peer @param {Link} link */
  function listen(peer, link) {
    const { connection, channel } = link;
    const allowsPacket = createAllowance(PACKETS_A_SECOND, BURST, CHARACTERS_A_PACKET);
    const allowsEvent = createAllowance(PACKETS_A_SECOND, BURST, CHARACTERS_A_PACKET);
    const allowsPassing = createAllowance(PASSED_A_SECOND, PASSED_BURST, CHARACTERS_A_PASSED);

    function update() {
      const isCutOff = ["disconnected", "failed"].includes(connection.connectionState);
      const isOpen = channel.readyState === "open" && !isCutOff;
      if (byPeer.get(peer) !== link || isOpen === link.isOpen) return;
      link.isOpen = isOpen;
      tell(["link", peer, isOpen]);
    }

    connection.onconnectionstatechange = channel.onopen = channel.onclose = update;
    channel.onmessage = ({ data }) => {
      const message = typeof data === "string" ? data : "";
      const [kind, text] = [message[0], message.slice(1)];
      // Even a dropped message takes the page's time, so a flood ends the link at once.
      if (!kind || text.length > LONGEST_EVENT || (kind === PACKET && !allowsPacket(text))) {
        tell(["offence", peer]);
        return hangUp(peer);
      }
      if (kind === PACKET) return toWorker("takeDirect", peer, text);
      // A flood of events may be of other members' making.
      if (!allowsEvent(text)) return hangUp(peer);
      toWorker("take", peer, text);
      if (kind !== TO_PASS_ON || !allowsPassing(text)) return;
      const others = [...byPeer.keys()].filter((each) => each !== peer);
      send(others, PASSED_ON + text);
    };
  }

  /** Makes our offer, or our answer to theirs. @param {string} peer @param {Link} link */
  async function signal(peer, link) {
    const { connection } = link;
    await connection.setLocalDescription();
    await whenGathered(connection);
    const description = shorten(connection.localDescription?.sdp ?? "");
    if (byPeer.get(peer) === link) toWorker("seal", peer, link.call, description);
  }

  /** @param {string[]} peers @param {string} message */
  function send(peers, message) {
    for (const peer of peers) {
      const channel = byPeer.get(peer)?.channel;
      if (channel?.readyState !== "open" || channel.bufferedAmount > MOST_BUFFERED_BYTES) continue;
      try {
        channel.send(message);
      } catch {
        hangUp(peer); // It has asked for smaller messages than ours, or has just gone.
      }
    }
  }

  /** @param {string} peer */
  function hangUp(peer) {
    const link = byPeer.get(peer);
    if (!link) return;
    byPeer.delete(peer);
    link.channel.onmessage = null;
    link.channel.close();
    setTimeout(() => link.connection.close(), LINGER_MS);
    if (link.isOpen) tell(["link", peer, false]);
  }

  return {
    isCurrent,
    hangUp,
    /** @param {string} peer @param {number} call */
    dial(peer, call) {
      const link = connect(peer, call);
      if (link) signal(peer, link).catch(() => {});
    },
    /** @param {string} peer @param {number} call @param {string} offer still sealed */
    answer(peer, call, offer) {
      if (connect(peer, call)) toWorker("unseal", peer, call, "offer", offer);
    },
    /** Takes the peer's offer or answer. @param {string} peer @param {number} call @param {RTCSessionDescriptionInit} description */
    describe(peer, call, description) {
      const link = byPeer.get(peer);
      if (link?.call !== call) return;
      link.connection
        .setRemoteDescription(description)
        .then(() => (description.type === "offer" ? signal(peer, link) : undefined))
        .catch(() => {});
    },
    /** @param {string[]} peers @param {string} text */
    send: (peers, text) => send(peers, PACKET + text),
    /** @param {string[]} peers @param {string} event */
    askToPassOn: (peers, event) => send(peers, TO_PASS_ON + event),
    close() {
      for (const peer of byPeer.keys()) hangUp(peer);
    },
  };
}

/** One at a time, since a browser refuses a whole list for one bad entry. @param {RTCPeerConnection} connection @param {any[]} servers */
function addIceServers(connection, servers) {
  /** @type {RTCIceServer[]} */
  const accepted = [];
  for (const server of servers) {
    try {
      connection.setConfiguration({ iceServers: [...accepted, server] });
      accepted.push(server);
    } catch (error) {
      console.warn(`${server.urls} is left out.`, error);
    }
  }
}

/** A server that doesn't answer would hold it up for many seconds. @param {RTCPeerConnection} connection */
function whenGathered(connection) {
  return new Promise((resolve) => {
    const check = () => connection.iceGatheringState === "complete" && resolve(undefined);
    connection.onicegatheringstatechange = check;
    setTimeout(resolve, LONGEST_GATHERING_MS);
    check();
  });
}

/** A device with many interfaces has too many candidates. Those over TCP go first, then its own addresses. @param {string} sdp */
function shorten(sdp) {
  let short = sdp;
  for (const candidate of [
    /^a=candidate:.* tcptype .*\r\n/m,
    /^a=candidate:.* typ host.*\r\n/m,
    /^a=candidate:.*\r\n/m,
  ]) {
    while (short.length > LONGEST_DESCRIPTION && candidate.test(short)) short = short.replace(candidate, "");
  }
  return short;
}

/** A token bucket. @param {number} perSecond @param {number} burst @param {number} charactersEach */
function createAllowance(perSecond, burst, charactersEach) {
  let tokens = burst;
  let filledAt = performance.now();
  return (/** @type {string} */ text) => {
    const [now, cost] = [performance.now(), Math.max(1, text.length / charactersEach)];
    tokens = Math.min(burst, tokens + ((now - filledAt) * perSecond) / 1000);
    filledAt = now;
    if (tokens < cost) return false;
    tokens -= cost;
    return true;
  };
}
