/** Carries out the requests of game/blockdrop/saves/database.py in IndexedDB. */

import { openDB } from "idb";

/**
 * @typedef {[key: string, text: string | null, places: string[]]} Row
 * @typedef {[of: "keys" | "places", first: string, last: string, most: number | null, withTexts: boolean]} Range
 * @typedef {import("idb").IDBPDatabase} Connection
 * @typedef {(db: Connection, argument: any, report: (progress: number) => void) => Promise<unknown>} Operation
 */

const ROWS_AT_ONCE = 250;
const LONGEST_OPEN_MS = 10_000; // a browser may never answer at all

/** @param {Connection} db @param {Range[]} ranges */
function read(db, ranges) {
  const { store, done } = db.transaction("rows");
  const found = ranges.map(async ([of, first, last, most, withTexts]) => {
    const source = of === "keys" ? store : store.index("places");
    const range = IDBKeyRange.bound(first, last);
    if (withTexts) return (await source.getAll(range, most ?? undefined)).map(({ key, text }) => [key, text]);
    return (await source.getAllKeys(range, most ?? undefined)).map((key) => [key, ""]);
  });
  return Promise.all([Promise.all(found), done]).then(([rows]) => rows);
}

/** @param {Connection} db @param {Row[]} rows @param {(progress: number) => void} report */
async function write(db, rows, report) {
  // Strict, because the other copy of a game is removed as soon as this has ended.
  const transaction = db.transaction("rows", "readwrite", { durability: "strict" });
  const { store, done } = transaction;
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

/** @param {Connection} db @param {Range} range @returns {Promise<[rows: number, characters: number]>} */
async function measure(db, [, first, last]) {
  let [count, characters] = [0, 0];
  for (let range = IDBKeyRange.bound(first, last); ; ) {
    const rows = await db.getAll("rows", range, ROWS_AT_ONCE);
    count += rows.length;
    for (const { key, text } of rows) characters += key.length + text.length;
    if (rows.length < ROWS_AT_ONCE) return [count, characters];
    range = IDBKeyRange.bound(rows[rows.length - 1].key, last, true);
  }
}

/** @type {Record<string, Operation>} */
const OPERATIONS = { read, write, measure };

/** @param {import("../python.js").Send} send */
export function createDatabase(send) {
  /** @type {Promise<Connection> | undefined} */
  let connection;
  /** The rows of a write that is too large for one message. @type {Map<number, Row[]>} */
  const gathered = new Map();
  /** @type {Promise<void> | undefined} */
  let firstAnswer;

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
    /** @type {Promise<never>} */
    const tooLate = new Promise((_, reject) =>
      setTimeout(reject, LONGEST_OPEN_MS, new DOMException("", "TimeoutError")),
    );
    return Promise.race([connection, tooLate]);
  }

  /** @param {number} number @param {Operation} operation @param {unknown} argument */
  async function answer(number, operation, argument) {
    /** @param {string} kind @param {unknown} value */
    const tell = (kind, value) => void send("database", number, kind, JSON.stringify(value ?? null));
    const attempt = async () => operation(await connect(), argument, (done) => tell("progress", done));
    /** @param {any} error */
    const isFull = (error) => error?.name === "QuotaExceededError";
    // iOS drops the connection of a page that was in the background. Every operation is safe to repeat.
    await attempt()
      .catch((error) => {
        if (isFull(error) || error?.name === "TimeoutError") throw error;
        disconnect();
        return attempt();
      })
      .then(
        (value) => tell("done", value),
        (error) => tell("refused", isFull(error) ? "full" : "blocked"),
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
        firstAnswer ??= answered;
      }
    },
    /** Resolves once Python has its records, or has waited so long for them. @param {number} ms */
    hasAnswered: (ms) => Promise.race([firstAnswer, new Promise((go) => setTimeout(go, ms))]),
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
