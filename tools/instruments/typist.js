// Presses keys ten times a second. It goes by timers, so that it asks for no frame that the page wouldn't.
{
  const BEAT_MS = 100;
  const HELD_MS = 45; // over two frames, for a game that polls its keys
  const KEY_CODES = { Space: 32, ArrowLeft: 37, ArrowRight: 39, KeyX: 88, KeyZ: 90 };

  const wait = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
  const send = (type, code) =>
    document.body.dispatchEvent(
      new KeyboardEvent(type, { code, key: code, keyCode: KEY_CODES[code], bubbles: true, cancelable: true }),
    );

  window.typist = {
    /** A beat is the keys that go down together. */
    async type(beats) {
      const began = performance.now();
      for (const [index, codes] of beats.entries()) {
        for (const code of codes) send("keydown", code);
        await wait(HELD_MS);
        for (const code of codes) send("keyup", code);
        await wait(Math.max(BEAT_MS / 4, began + (index + 1) * BEAT_MS - performance.now()));
      }
    },
  };
}
