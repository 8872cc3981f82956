// `stopwatch` does something in the page, and resolves to the ms until the frame that shows its result, and the
// longest time between two frames on the way. After `seedRandomness`, any release draws the same seeds.
{
  const PATIENCE_MS = 60_000;
  const byId = (id) => document.getElementById(id);

  const acts = {
    nothing() {},
    press: (id) => byId(id).click(),
    slide(id, value) {
      byId(id).value = value;
      for (const type of ["input", "change"]) byId(id).dispatchEvent(new Event(type, { bubbles: true }));
    },
    drop(text) {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], "game.blockdrop"));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    },
    store(items) {
      Object.assign(localStorage, items);
      dispatchEvent(new StorageEvent("storage"));
    },
  };

  /** Resolves once the next frame has been drawn, to what `look` found as it began. */
  const afterFrame = (look) =>
    new Promise((resolve) =>
      requestAnimationFrame(() => {
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = ({ data }) => resolve(data);
        port2.postMessage(look());
      }),
    );

  window.stopwatch = async (act, values, until) => {
    await afterFrame(() => true);
    const old = byId("panel").firstElementChild;
    const isShown = () =>
      until
        ? !!document.querySelector(until)
        : !old?.isConnected && !document.querySelector("#panel :is(progress, [aria-busy=true])");
    const began = performance.now();
    acts[act](...values);
    for (let last = began, stall = 0; last < began + PATIENCE_MS; ) {
      const isDone = await afterFrame(isShown);
      const now = performance.now();
      [last, stall] = [now, Math.max(stall, now - last)];
      if (isDone) return [now - began, stall];
    }
    throw new Error(`nothing came of ${act}, waiting for ${until || "a new screen"}`);
  };

  window.seedRandomness = (seed) => {
    crypto.getRandomValues = (array) => {
      for (let at = 0; at < array.length; at++) {
        seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
        array[at] = seed >>> 24;
      }
      return array;
    };
  };
}
