/** @param {import("../python.js").Send} send @param {unknown} _importPayload @param {unknown} _unpackBytes */
export function createRoomReceivers(send, _importPayload, _unpackBytes) {
  return (/** @type {string} */ name) => () =>
    name === "open" && send("room", '[["failed"]]', performance.now());
}
