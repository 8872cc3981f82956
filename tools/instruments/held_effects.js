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
  window.Worker = class extends Worker {
    constructor(url, options) {
      const held = new Blob([`(${hold})(${ms}); importScripts("${url}");`], { type: "text/javascript" });
      super(options?.name === "offscreen" ? URL.createObjectURL(held) : url, options);
    }
  };
};
