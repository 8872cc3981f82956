/**
 * Hands a file to the player: as a download, or through the share sheet where a download saves nothing.
 * The browser inside a chat app may drop a download without a sign, so a bar then offers the other ways.
 */

import { byId } from "../ui/dom.js";
import { toast } from "../ui/messages.js";
import { _ } from "../ui/text.js";
import { copyText } from "./clipboard.js";

/** @typedef {{file: File, status: string, isDownloaded?: boolean}} Offer */

/** @type {Record<string, string>} */
const TYPES = { html: "text/html", png: "image/png" };

/** The files that the bar offers, by name. @type {Map<string, Offer>} */
const offers = new Map();
/** @type {HTMLElement | null} */
let focusedBefore = null;

/** An app in a Mac's Dock is `standalone` too, but it has no touch screen, and it can download. */
const isOnIosHomeScreen = () =>
  "standalone" in navigator && navigator.standalone && navigator.maxTouchPoints > 0;

/** @param {string} name @param {string | Blob} content */
const fileOf = (name, content) =>
  new File([content], name, { type: TYPES[name.split(".").at(-1) ?? ""] ?? "text/plain" });

/** @param {File} file */
const canShare = (file) => Boolean(navigator.canShare?.({ files: [file] }));

/** @param {string} name @param {string | Blob} content */
export function saveFile(name, content) {
  if (!isOnIosHomeScreen()) {
    download(name, content);
    // Chrome's share sheet refuses endings that it doesn't know. The game opens a file by what is in it.
    const file = fileOf(/\.(txt|html|png)$/.test(name) ? name : `${name}.txt`, content);
    const status =
      canShare(file) || file.type === "text/plain"
        ? _("No file? Some apps block downloads.")
        : _("No file? If this page is inside an app, open it in your browser.");
    // The screen that comes with this message must not withdraw the offer.
    queueMicrotask(() => offer({ file, status, isDownloaded: true }));
  } else if (!shareFile(name, content)) {
    toast(_("iOS can't save files from this copy of the game. It takes one that is hosted over HTTPS."));
    offer({ file: fileOf(name, content), status: _("Not saved yet") });
  }
}

/** Returns whether the share sheet takes such a file. @param {string} name @param {string | Blob} content */
export function shareFile(name, content) {
  const file = fileOf(name, content);
  const isTaken = canShare(file);
  if (isTaken) share(file, _("Ready to save"));
  return isTaken;
}

/** The player has moved on, so a download has arrived. A file that is known not to be saved stays on offer. */
export function withdrawDownloads() {
  for (const { file, isDownloaded } of offers.values()) if (isDownloaded) withdraw(file);
}

/** @param {string} name @param {string | Blob} content */
function download(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * The sheet opens only just after a tap. Making the file may have taken longer, and then it waits for another.
 * @param {File} file @param {string} status what to say if the sheet doesn't open
 */
async function share(file, status) {
  try {
    // With a title or a text as well, iOS would save that as a second file.
    await navigator.share({ files: [file] });
    withdraw(file);
  } catch (error) {
    const wasCancelled = error instanceof DOMException && error.name === "AbortError";
    const before = offers.get(file.name);
    if (!wasCancelled) offer({ ...before, file, status });
    else if (!before?.isDownloaded) withdraw(file);
  }
}

/** @param {Offer} next */
function offer(next) {
  if (next.isDownloaded) withdrawDownloads();
  offers.set(next.file.name, next);
  showBar();
}

/** @param {File} file */
function withdraw(file) {
  if (offers.delete(file.name)) showBar();
}

function showBar() {
  const [next] = offers.values();
  const bar = byId("unsaved");
  const hadFocus = bar.contains(document.activeElement);
  bar.hidden = !next;
  if (!next) {
    if (hadFocus) focusedBefore?.focus();
    return;
  }
  if (!hadFocus) focusedBefore = /** @type {HTMLElement | null} */ (document.activeElement);
  const { file, status, isDownloaded } = next;
  // It is read now, because Safari allows a copy only during the tap.
  const text = file.type === "text/plain" ? file.text() : undefined;
  async function copy() {
    toast((await copyText((await text) ?? "")) ? _("Copied.") : _("The browser wouldn't copy it."));
  }
  byId("unsaved-status").textContent = status;
  byId("unsaved-name").textContent = file.name;
  const buttons = [
    setButton("save", isDownloaded ? _("Send…") : _("Save"), canShare(file), () =>
      share(file, _("Not saved yet")),
    ),
    setButton("copy", _("Copy"), Boolean(text), copy),
    setButton("cancel", isDownloaded ? _("Done") : _("Cancel"), true, () => withdraw(file)),
  ];
  if (hadFocus || !isDownloaded) buttons.find((button) => !button.hidden)?.focus();
}

/** @param {string} id @param {string} textContent @param {boolean} isShown @param {() => void} onclick */
const setButton = (id, textContent, isShown, onclick) =>
  Object.assign(byId(`unsaved-${id}`), { textContent, hidden: !isShown, onclick });
