/** Stands in for the transport, which is unpacked when the first message for it comes. */

/** @typedef {ReturnType<typeof import("./main.js").createTransport>} Transport */

/**
 * @param {import("../python.js").Send} send
 * @param {typeof import("../boot/index.js").importPayload} importPayload
 * @param {typeof import("../boot/index.js").unpackBytes} unpackBytes
 */
export function createRoomReceivers(send, importPayload, unpackBytes) {
  /** @type {Promise<Transport> | undefined} */
  let loading;

  async function load() {
    const [{ module }, workerScript] = await Promise.all([importPayload("online"), unpackBytes("relays")]);
    return module.createTransport(send, workerScript);
  }

  /** @template {keyof Transport} Name @param {Name} name @returns {(...args: Parameters<Transport[Name]>) => void} */
  function receiver(name) {
    return (...args) => {
      loading ??= load();
      loading.then(
        (transport) => Reflect.apply(transport[name], undefined, args),
        () => name === "open" && send("room", '[["failed"]]', performance.now()),
      );
    };
  }
  return receiver;
}
