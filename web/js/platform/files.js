/** Text in and out: the picker, drops, pastes and the share sheet. */

import { isTextField } from "../ui/dom.js";
import { saveFile } from "./saving.js";

// Of a larger file, Python first sees only the start, and says whether the rest is worth reading.
const LARGE_BYTES = 16_000_000;
const START_BYTES = 8192;

const picker = Object.assign(document.createElement("input"), { type: "file" });

export const pickFile = () => picker.click();

/** @param {import("../python.js").Send} send */
export function listenForFiles(send) {
  /** @type {File} */
  let largeFile;
  /** @type {Blob[]} */
  let parts = [];

  /**
   * Notepad may save text again as UTF-16. A FileReader follows the byte order mark, and `Blob.text` doesn't.
   * @param {File} file @param {number} bytes @param {(text: string) => void} use
   */
  function read(file, bytes, use) {
    const reader = new FileReader();
    reader.onload = () => use(String(reader.result));
    reader.onerror = () => send("unreadable", file.name);
    reader.readAsText(file.slice(0, bytes));
  }

  const readWhole = (/** @type {File} */ file) =>
    read(file, file.size, (text) => send("opened", text, file.name));

  /** @param {File} file */
  function open(file) {
    if (file.size <= LARGE_BYTES) return readWhole(file);
    largeFile = file;
    return read(file, START_BYTES, (start) => send("large_file", start, file.size));
  }

  /** @param {Event} event @param {DataTransfer | null} data */
  function receive(event, data) {
    const text = data?.getData("text/plain");
    if (data?.files.length) open(data.files[0]);
    else if (text && !isTextField(event.target)) send("opened", text);
    else return;
    event.preventDefault();
  }

  picker.addEventListener("change", () => {
    if (picker.files?.length) open(picker.files[0]);
    picker.value = "";
  });
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => receive(event, event.dataTransfer));
  addEventListener("paste", (event) => receive(event, /** @type {ClipboardEvent} */ (event).clipboardData));

  return {
    readLargeFile: () => readWhole(largeFile),
    /** @param {number} index @param {string} text */
    keepPart(index, text) {
      parts = [...parts.slice(0, index), new Blob([text])];
    },
    /** @param {string} name */
    saveParts: (name) => saveFile(name, new Blob(parts.splice(0))),
  };
}

/** Resolves to whether the share sheet opened. The player may still close it. @param {string} text */
export async function shareText(text) {
  try {
    await navigator.share({ text });
    return true;
  } catch (error) {
    return error instanceof DOMException && error.name === "AbortError";
  }
}
