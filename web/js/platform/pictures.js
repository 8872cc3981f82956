/** Saves, shares or copies the picture of the result that is shown. */

import { all } from "../ui/dom.js";
import { toast } from "../ui/messages.js";
import { _ } from "../ui/text.js";
import { saveFile, shareFile } from "./saving.js";

/** @returns {Promise<Blob>} */
function png() {
  const [canvas] = /** @type {HTMLCanvasElement[]} */ (all("result-poster canvas"));
  return new Promise((resolve, reject) => canvas.toBlob((blob) => (blob ? resolve(blob) : reject())));
}

const sayItFailed = () => toast(_("The browser couldn't make the picture. It may be short of memory."));

/** @param {string} name */
export const savePicture = (name) => png().then((blob) => saveFile(name, blob), sayItFailed);

/** Some share sheets take text alone, and then it is saved. @param {string} name */
export const sharePicture = (name) =>
  png().then((blob) => shareFile(name, blob) || saveFile(name, blob), sayItFailed);

export async function copyPicture() {
  try {
    // Safari allows the write only during the tap, so it is handed the promise.
    await navigator.clipboard.write([new ClipboardItem({ "image/png": png() })]);
    toast(_("Copied."));
  } catch {
    toast(_("The browser wouldn't copy the picture. Save it instead."));
  }
}
