// The one clock of the tests and benchmarks. It changes nothing until the page is put in one of three modes:
//   clock.stopFrames()  time is real, but no frame comes until clock.startFrames()
//   clock.hold()        time and frames come only on request, so a slow machine changes nothing
//   clock.simulate()    as held, and dates follow too, so long runs give the same games on any machine
window.clock ??= (() => {
  const FRAME_MS = 1000 / 60;
  const realRequest = window.requestAnimationFrame.bind(window);
  const realStamp = Object.getOwnPropertyDescriptor(Event.prototype, "timeStamp");
  const { postMessage } = MessagePort.prototype;
  const [realTimeout, realClear] = [setTimeout.bind(window), clearTimeout.bind(window)];
  const callbacks = [];
  // The frame loop sleeps on a timer. So once the clock is held, short ones ring by it too.
  const LONGEST_SLEEP_MS = 500;
  const alarms = new Map();
  let lastReading = 0; // of performance.now()
  let taskWaits = false;

  /** Resolves after the tasks that the page has posted to itself. */
  const nextTask = () =>
    new Promise((resolve) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => resolve(port1.close());
      taskWaits = false;
      postMessage.call(port2, null);
    });

  const clock = {
    mode: "real",
    now: 0, // what events and frames are stamped with
    readingCostMs: 0, // what a look at the clock takes; above 0, long work is cut into slices
    draws: 0, // how many times the page has asked for random bytes

    stopFrames() {
      window.requestAnimationFrame = (callback) => callbacks.push(callback);
    },
    startFrames() {
      window.requestAnimationFrame = realRequest;
      for (const callback of callbacks.splice(0)) realRequest(callback);
    },

    hold() {
      clock.mode = "held";
      clock.stopFrames();
      window.setTimeout = (callback, ms, ...args) => {
        const ring = () => {
          alarms.delete(id);
          realClear(id);
          callback(...args);
        };
        const id = realTimeout(ring, ms);
        if (ms > 0 && ms <= LONGEST_SLEEP_MS) alarms.set(id, { due: lastReading + ms, ring });
        return id;
      };
      window.clearTimeout = (id) => {
        alarms.delete(id);
        realClear(id);
      };
      Object.defineProperty(Event.prototype, "timeStamp", { get: () => clock.now, configurable: true });
      performance.now = () => {
        lastReading += clock.readingCostMs;
        if (clock.mode === "simulated") clock.now = lastReading;
        return lastReading;
      };
      crypto.getRandomValues = (bytes) => bytes.fill(++clock.draws);
    },
    useRealStamps() {
      Object.defineProperty(Event.prototype, "timeStamp", realStamp);
    },

    /** Each load of the page is a day later than the last, and draws other seeds. */
    simulate() {
      if (location.href === "about:blank") return; // which has no sessionStorage
      clock.hold();
      clock.mode = "simulated";
      clock.readingCostMs = 1;
      const visit = Number(sessionStorage.visits ?? 0);
      sessionStorage.visits = visit + 1;
      Date.now = () => Date.UTC(2030, 0, 1 + visit) + Math.floor(clock.now);
      let chance = visit;
      crypto.getRandomValues = (bytes) => {
        for (let index = 0; index < bytes.length; index++) {
          chance = (Math.imul(chance, 1664525) + 1013904223) >>> 0;
          bytes[index] = chance >>> 24;
        }
        return bytes;
      };
      MessagePort.prototype.postMessage = function (...args) {
        taskWaits = true;
        return postMessage.apply(this, args);
      };
    },

    /** Time in which no frame comes, as between two frames or when a page freezes. */
    skip(ms) {
      clock.now += ms;
      if (clock.mode === "simulated") lastReading = clock.now;
    },
    /** One frame, with no time passing. */
    frame() {
      lastReading = Math.max(lastReading, clock.now);
      for (const { due, ring } of [...alarms.values()]) if (due <= clock.now) ring();
      for (const callback of callbacks.splice(0)) callback(clock.now);
    },
    /** A frame now, then one every `frameMs`, and the last at exactly `ms`. */
    async run(ms, frameMs) {
      clock.frame();
      for (const end = clock.now + ms; clock.now < end; ) {
        clock.now = Math.min(end, clock.now + frameMs);
        clock.frame();
        await nextTask();
      }
    },
    /** Frames at 60 Hz. They run back to back, which spares painting each, unless one has posted a task. */
    async frames(count) {
      for (let frame = 0; frame < count; frame++) {
        clock.now = (Math.floor(clock.now / FRAME_MS + 0.001) + 1) * FRAME_MS;
        try {
          clock.frame();
        } catch (error) {
          reportError(error);
        }
        if (taskWaits) await nextTask();
      }
    },
  };
  return clock;
})();
