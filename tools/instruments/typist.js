// Presses keys ten times a second. It goes by timers, so that it asks for no frame that the page wouldn't.
{
  const BEAT_MS = 100;
  const JITTER_MS = 17; // or every key would come at the same moment of a frame
  const GOLDEN = 0.618; // its multiples are spread evenly between two whole numbers
  const HELD_MS = 45; // over two frames, for a game that polls its keys
  const KEY_CODES = { Space: 32, ArrowLeft: 37, ArrowRight: 39, KeyX: 88, KeyZ: 90 };

  const wait = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
  const send = (type, code) =>
    document.body.dispatchEvent(
      new KeyboardEvent(type, { code, key: code, keyCode: KEY_CODES[code], bubbles: true, cancelable: true }),
    );

  window.typist = {
    async type(codes) {
      const began = performance.now();
      for (const [index, code] of codes.entries()) {
        send("keydown", code);
        await wait(HELD_MS);
        send("keyup", code);
        const due = began + (index + 1) * BEAT_MS + ((index * GOLDEN) % 1) * JITTER_MS;
        await wait(Math.max(BEAT_MS / 4, due - performance.now()));
      }
    },
  };
}
