// `holdEffects(ms)` stops the effects' clock so long after the first of them starts, for a picture to be taken.
// It must be called before the worker that draws them is made.
window.holdEffects = (ms) => {
  const hold = (longest) => {
    const request = requestAnimationFrame;
    let first;
    self.requestAnimationFrame = (callback) =>
      request((now) => {
        first ??= now;
        callback(Math.min(now, first + longest));
      });
  };
  const { createObjectURL } = URL;
  URL.createObjectURL = (blob) => {
    const held = new Blob([`(${hold})(${ms});`, blob], { type: blob.type });
    return createObjectURL(blob.name === "offscreen.js" ? held : blob);
  };
};
