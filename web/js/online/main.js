/**
 * Carries a room's packets. blockdrop/online decides what is said, to whom, and by which path.
 * The data channels are here, as a worker can have none. Relays and cryptography are in worker/.
 */

import "./qr-code.js";
import { createLinks } from "./links.js";
import { createNews } from "./news.js";

/**
 * @typedef {import("../messages.js").Messages} Messages
 * @typedef {"connecting" | "up" | "refusing" | "down" | "insecure"} RelayState
 * @typedef {| [kind: "opened", id: string, secret: string]
 *   | [kind: "relay", url: string, state: RelayState]
 *   | [kind: "heard", sender: string, text: string, isDirect: boolean]
 *   | [kind: "offence", sender: string]
 *   | [kind: "signal", peer: string, call: number, text: string]
 *   | [kind: "link", peer: string, isOpen: boolean]
 *   | [kind: "hidden", isHidden: boolean]
 *   | [kind: "closing"]
 *   | [kind: "failed"]} News
 */

/** @param {import("../python.js").Send} send @param {ArrayBuffer} workerScript */
export function createTransport(send, workerScript) {
  const workerUrl = URL.createObjectURL(new Blob([workerScript], { type: "application/javascript" }));
  /** @type {ReturnType<typeof openRoom> | undefined} */
  let room;

  /** @param {News[]} news */
  const tell = (news) => send("room", JSON.stringify(news), performance.now());

  function close() {
    room?.close();
    room = undefined;
  }

  return {
    /** @type {Messages["room_open"]} */
    open(code, relays, iceServers, secret) {
      close();
      try {
        room = openRoom(new Worker(workerUrl, { name: "relays" }), iceServers, tell);
        room.toWorker("open", code, relays, secret, location.protocol === "https:");
      } catch {
        tell([["failed"]]);
      }
    },
    /** @type {Messages["room_publish"]} */
    publish: (text, via = []) => room?.toWorker("publish", text, via),
    /** @type {Messages["room_send"]} */
    send: (peers, text) => room?.toWorker("sign", peers, text),
    /** @type {Messages["room_dial"]} */
    dial: (peer, call) => room?.links.dial(peer, call),
    /** @type {Messages["room_answer"]} */
    answer: (peer, call, offer) => room?.links.answer(peer, call, offer),
    /** @type {Messages["room_accept"]} */
    accept: (peer, call, answer) => room?.toWorker("unseal", peer, call, "answer", answer),
    /** @type {Messages["room_hang_up"]} */
    hangUp: (peer) => room?.links.hangUp(peer),
    /** @type {Messages["room_pace"]} */
    pace: (gatherMs) => room?.pace(gatherMs),
    close,
  };
}

/**
 * @param {Worker} worker
 * @param {Record<string, string>[]} iceServers
 * @param {(news: News[]) => void} tell
 */
function openRoom(worker, iceServers, tell) {
  /** @type {import("./worker/main.js").ToWorker} */
  const toWorker = (name, ...args) => worker.postMessage([name, ...args]);
  const news = createNews(tell, () => toWorker("timePulse"));
  const links = createLinks(iceServers, news.add, toWorker);
  const listening = new AbortController();
  const { signal } = listening;

  /** @param {boolean} isHidden */
  function tellHidden(isHidden) {
    if (!isHidden) toWorker("wake");
    news.add(["hidden", isHidden]);
    news.flush();
  }

  function tellClosing() {
    news.add(["closing"]);
    news.flush();
  }

  function followPage() {
    addEventListener("visibilitychange", () => tellHidden(document.hidden), { signal });
    addEventListener("pageshow", () => tellHidden(document.hidden), { signal });
    addEventListener("pagehide", tellClosing, { signal });
    addEventListener("online", () => toWorker("reconnect"), { signal });
    if (document.hidden) news.add(["hidden", true]);
  }

  /** @param {import("./worker/main.js").FromWorker} message */
  function hear(message) {
    if (message[0] === "pulse") return news.flush();
    // The links outlast the room until the worker has signed its last packet.
    if (message[0] === "closed") return links.close();
    if (message[0] === "signed") return links.send(message[1], message[2]);
    if (message[0] === "wrapped") return links.askToPassOn(message[1], message[2]);
    if (message[0] === "unsealed") return links.describe(message[1], message[2], message[3]);
    if (message[0] === "signal" && !links.isCurrent(message[1], message[2])) return;
    news.add(message);
    if (message[0] !== "opened") return;
    worker.onerror = null;
    followPage();
  }

  worker.onmessage = ({ data }) => hear(data);
  worker.onerror = (event) => {
    event.preventDefault();
    news.add(["failed"]);
  };

  return {
    toWorker,
    links,
    pace: news.pace,
    close() {
      listening.abort();
      news.stop();
      toWorker("close");
    },
  };
}
