/** Carries out the requests of game/blockdrop/saves/database.py in IndexedDB. */

import { openDB } from "idb";

/**
 * @typedef {[key: string, text: string | null, places: string[]]} Row
 * @typedef {{[name: string]: Shape | null}} Shape
 * @typedef {[of: "keys" | "places", first: string, last: string, most: number | null, withTexts: boolean, shape: Shape | null]} Range
 * @typedef {import("idb").IDBPDatabase} Connection
 * @typedef {{report: (progress: number) => void, givenUp: AbortSignal}} Watch
 * @typedef {(db: Connection, argument: any, watch: Watch) => Promise<unknown>} Operation
 */

const ROWS_AT_ONCE = 250;
const TICK_MS = 1000;
const LONGEST_SILENCE_MS = 10_000; // a browser may never answer at all

/** @param {any} value @param {Shape} shape */
function pruned(value, shape) {
  /** @type {Record<string, unknown>} */
  const kept = {};
  for (const name in shape) kept[name] = shape[name] ? pruned(value[name], shape[name]) : value[name];
  return kept;
}

/** Handing a text to Python costs more than cutting it here. @param {string} text @param {Shape} shape */
function excerpt(text, shape) {
  try {
    return JSON.stringify(pruned(JSON.parse(text), shape));
  } catch {
    return text; // Python judges what is damaged
  }
}

/** @param {Connection} db @param {Range[]} ranges */
function read(db, ranges) {
  const { store, done } = db.transaction("rows");
  const found = ranges.map(async ([of, first, last, most, withTexts, shape]) => {
    const source = of === "keys" ? store : store.index("places");
    const range = IDBKeyRange.bound(first, last);
    if (!withTexts) return (await source.getAllKeys(range, most ?? undefined)).map((key) => [key, ""]);
    const rows = await source.getAll(range, most ?? undefined);
    return rows.map(({ key, text }) => [key, shape ? excerpt(text, shape) : text]);
  });
  return Promise.all([Promise.all(found), done]).then(([rows]) => rows);
}

/** @param {Connection} db @param {Row[]} rows @param {Watch} watch */
async function write(db, rows, { report, givenUp }) {
  // Strict, because the other copy of a game is removed as soon as this has ended.
  const transaction = db.transaction("rows", "readwrite", { durability: "strict" });
  const { store, done } = transaction;
  givenUp.onabort = () => transaction.abort(); // or it could still happen, after the player is told it has not
  // A few at a time, so that the page can draw. The transaction lives on while each follows from the last.
  async function writeAll() {
    for (let start = 0; start < rows.length; start += ROWS_AT_ONCE) {
      if (start) report(start / rows.length);
      const some = rows.slice(start, start + ROWS_AT_ONCE);
      await Promise.all(
        some.map(async ([key, text, places]) =>
          text === null ? store.delete(key) : store.put({ key, text, places }),
        ),
      );
    }
  }
  const failure = writeAll().catch((error) => {
    if (!transaction.error) transaction.abort(); // a request that throws would leave the others to commit
    return error;
  });
  await done.catch(async () => Promise.reject(transaction.error ?? (await failure)));
}

/**
 * The rows of a range of keys, a few at a time, so that they are never all in memory.
 * @param {Connection} db @param {Range} range @param {Watch} watch
 * @returns {AsyncGenerator<{key: string, text: string}[]>}
 */
async function* pagesOf(db, [, first, last], { report }) {
  for (let range = IDBKeyRange.bound(first, last); ; ) {
    const rows = await db.getAll("rows", range, ROWS_AT_ONCE);
    report(0);
    yield rows;
    if (rows.length < ROWS_AT_ONCE) return;
    range = IDBKeyRange.bound(rows[rows.length - 1].key, last, true);
  }
}

/** @param {Connection} db @param {Range} range @param {Watch} watch @returns {Promise<[rows: number, characters: number]>} */
async function measure(db, range, watch) {
  let [count, characters] = [0, 0];
  for await (const rows of pagesOf(db, range, watch)) {
    count += rows.length;
    for (const { key, text } of rows) characters += key.length + text.length;
  }
  return [count, characters];
}

/** @param {Connection} db @param {[Range, string]} wanted @param {Watch} watch */
async function find(db, [range, part], watch) {
  const found = [];
  for await (const rows of pagesOf(db, range, watch)) {
    for (const { key, text } of rows) if (text.includes(part)) found.push([key, text]);
  }
  return found;
}

/** @type {Record<string, Operation>} */
const OPERATIONS = { read, write, measure, find };

/** @param {import("../python.js").Send} send */
export function createDatabase(send) {
  /** @type {Promise<Connection> | undefined} */
  let connection;
  /** The rows of a write that is too large for one message. @type {Map<number, Row[]>} */
  const gathered = new Map();
  /** @type {Set<Promise<void>>} */
  const unanswered = new Set();

  function disconnect() {
    connection?.then((db) => db.close()).catch(() => {});
    connection = undefined;
  }

  async function connect() {
    connection ??= openDB("blockdrop", 1, {
      upgrade(db) {
        db.createObjectStore("rows", { keyPath: "key" }).createIndex("places", "places", {
          multiEntry: true,
        });
      },
      blocking: disconnect,
      terminated: disconnect,
    });
    return connection;
  }

  /** @param {number} number @param {Operation} operation @param {unknown} argument */
  async function answer(number, operation, argument) {
    /** @param {string} kind @param {unknown} value */
    const tell = (kind, value) => void send("database", number, kind, JSON.stringify(value ?? null));
    const patience = new AbortController();
    const givenUp = patience.signal;
    const stalled = new Promise((_, reject) => givenUp.addEventListener("abort", reject));
    // It counts ticks, not time, so that a tab that was frozen or busy doesn't blame the database.
    let silence = 0;
    const timer = setInterval(() => ++silence * TICK_MS >= LONGEST_SILENCE_MS && patience.abort(), TICK_MS);
    /** @param {number} done */
    function report(done) {
      silence = 0;
      tell("progress", done);
    }
    async function attempt() {
      const db = await connect();
      givenUp.throwIfAborted();
      return operation(db, argument, { report, givenUp });
    }
    /** @param {any} error */
    const isFull = (error) => error?.name === "QuotaExceededError";
    // iOS drops the connection of a page that was in the background. Every operation is safe to repeat.
    const attempts = attempt().catch((error) => {
      if (isFull(error) || givenUp.aborted) throw error;
      disconnect();
      return attempt();
    });
    await Promise.race([attempts, stalled])
      .finally(() => clearInterval(timer))
      .then(
        (value) => tell("done", value),
        (error) => tell("refused", givenUp.aborted ? "stalled" : isFull(error) ? "full" : "blocked"),
      );
  }

  connect().catch(disconnect); // while Python starts

  return {
    /** @param {number} number @param {string} operation @param {any} argument */
    request(number, operation, argument) {
      const whole = gathered.get(number)?.concat(argument) ?? argument;
      gathered.delete(number);
      if (operation === "gather") {
        gathered.set(number, whole);
      } else {
        const answered = answer(number, OPERATIONS[operation], whole);
        unanswered.add(answered);
        answered.then(() => unanswered.delete(answered));
      }
    },
    /** Resolves once Python has what it has asked for, or when the time is up. @param {number} ms */
    hasAnswered: (ms) => Promise.race([Promise.all(unanswered), new Promise((go) => setTimeout(go, ms))]),
  };
}

/** Resolves to whether the browser has promised not to erase the saves. @param {boolean} asks */
export async function isPersistent(asks) {
  try {
    return (await navigator.storage.persisted()) || (asks && (await navigator.storage.persist()));
  } catch {
    return false;
  }
}
