// What only a hosted copy does. From file:// nothing here makes a request.

import { saveFile } from "../platform/saving.js";
import { _ } from "../ui/text.js";

// An address over plain HTTP is most often a home network's, which a friend elsewhere can't open.
export const siteUrl =
  BUILD.siteUrl || (location.protocol === "https:" ? location.origin + location.pathname : "");
export const isHosted = location.protocol === "https:" || location.protocol === "http:";
// Such an address will do for a room's invitation, unless it is this device's name for itself.
const isLoopback = /^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname);
export const lanUrl = location.protocol === "http:" && !isLoopback ? location.origin + location.pathname : "";
// `blockdrop serve --relay` names its own. A copy that was saved from there has the same line, but has left.
export const servedRelay =
  (isHosted && document.querySelector("meta[name=blockdrop-relay]")?.getAttribute("content")) || "";

const LINKS = { manifest: "manifest.webmanifest", "apple-touch-icon": "apple-touch-icon.png" };

/** Makes the game installable and keeps it for offline visits. It plays without either. */
export function enableHosting() {
  if (!isHosted) return;
  for (const [rel, href] of Object.entries(LINKS)) {
    document.head.append(Object.assign(document.createElement("link"), { rel, href }));
  }
  // After the load, so that the worker finds the page in the HTTP cache instead of downloading it alongside.
  if (document.readyState === "complete") registerWorker();
  else addEventListener("load", registerWorker, { once: true });
}

async function registerWorker() {
  try {
    const registration = await navigator.serviceWorker.register("service-worker.js");
    await registration.update();
  } catch {
    // No HTTPS, a private window, no network, or index.html is hosted alone.
  }
}

/** Saves the file as it was served: the live document has changed since. */
export async function downloadGame() {
  let page;
  try {
    const response = await fetch(location.href);
    if (!response.ok) throw new Error(`HTTP ${response.status}`);
    page = await response.blob();
  } catch (cause) {
    throw new Error(_("The game could not be downloaded. Check the connection and try again."), { cause });
  }
  saveFile("block-drop.html", page);
}
