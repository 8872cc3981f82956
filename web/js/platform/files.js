/** Text in and out: the picker, drops and the clipboard. */

import { isTextField } from "../ui/dom.js";

// Well past every limit of the formats, so Python can still say which one a file breaks.
const MOST_BYTES_READ = 40_000_000;

const picker = Object.assign(document.createElement("input"), { type: "file" });

export const pickFile = () => picker.click();

/** @param {import("../python.js").Send} send */
export function listenForFiles(send) {
  /** @param {File} file */
  const open = (file) =>
    file
      .slice(0, MOST_BYTES_READ)
      .arrayBuffer()
      .then(
        (bytes) => send("opened", decode(new Uint8Array(bytes))),
        () => send("unreadable", file.name),
      );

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
}

/** Notepad may save text again as UTF-16. @param {Uint8Array} bytes */
function decode(bytes) {
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.slice(0, 2).join()];
  return new TextDecoder(encoding).decode(bytes);
}

/** Resolves to whether it worked. @param {string} text */
export async function copyText(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}
