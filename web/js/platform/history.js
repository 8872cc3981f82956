/**
 * The address bar and the browser's Back.
 *
 * Away from the menu, the page stands on a second entry of the history. Back lands on the first, the game steps
 * back, and the page goes forward again. It must not add a new entry then: Chrome would take that for a trap, and
 * skip the whole page at the next Back.
 */

const FIRST = "first";
const SECOND = "second";

let address = location.href;
let catchesBack = false;
let isReturning = false; // to the first entry, by the page's own doing

/** Takes the link out of the address, so that a reload doesn't follow it again. */
export function forgetLink() {
  address = address.split("#")[0];
  showAddress();
}

/** @param {string} fragment */
export function showLink(fragment) {
  address = new URL(fragment.replace(/^#?/, "#"), address).href;
  showAddress();
}

function showAddress() {
  if (location.href !== address) history.replaceState(history.state, "", address);
}

/** @param {boolean} isWanted */
export function catchBack(isWanted) {
  catchesBack = isWanted;
  if (history.state === null) history.replaceState(FIRST, "");
  if (isWanted && history.state === FIRST) history.pushState(SECOND, "");
  // With no page before this one, as in an installed game, only the system's own Back can close it.
  if (!isWanted && !isReturning && history.state === SECOND && history.length === 2) {
    isReturning = true;
    history.back();
  }
}

/** @param {(fragment: string) => void} onLink @param {() => void} onBack */
export function listenToHistory(onLink, onBack) {
  let isOldEntry = false; // its link has been followed before

  addEventListener("popstate", () => {
    isOldEntry = history.state !== null;
    if (isOldEntry) showAddress();
    else [address, isReturning] = [location.href, false];
    if (history.state !== FIRST) return;
    if (isReturning) isReturning = false;
    else if (catchesBack) onBack();
    else history.back();
    if (catchesBack) history.forward();
  });
  addEventListener("hashchange", () => {
    if (isOldEntry) return;
    onLink(location.hash);
    catchBack(catchesBack);
  });
}
