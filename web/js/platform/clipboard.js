/** Puts text on the clipboard. */

/** Resolves to whether it worked. @param {string} text */
export async function copyText(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return copyByCommand(text);
  }
}

/** The browser inside an Android app, and a page over plain HTTP, have only this older way. @param {string} text */
function copyByCommand(text) {
  let isCopied = false;
  /** @param {ClipboardEvent} event */
  function fill(event) {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
    isCopied = true;
  }
  document.addEventListener("copy", fill);
  document.execCommand("copy");
  document.removeEventListener("copy", fill);
  return isCopied;
}
