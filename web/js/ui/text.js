/** Every text that a player reads or hears from the page itself is made by `_` or `pgettext`, as in gettext. */

import { byId } from "./dom.js";

const CONTEXT_MARK = "\x04";

/** @typedef {{scripts: string[], menu?: string[]}} EarlyTexts */

/**
 * The page's own part of a language; tools/page/texts.py has the format, and boot/languages.js adds what is
 * packed. It and the language in use are kept on elements, as later.js has its own copy of this module. The
 * language isn't `lang`, which a translator rewrites.
 */
export function earlyTexts(tag = document.documentElement.dataset.language ?? "en") {
  const element = /** @type {HTMLElement & {texts: EarlyTexts}} */ (byId(`early-${tag}`));
  element.texts ??= JSON.parse(element.textContent ?? "");
  return element.texts;
}

/** The English list holds the keys, and each other list has its translations in the same order. @param {string} key */
function translation(key) {
  const [keys, translations] = [earlyTexts("en").scripts, earlyTexts().scripts];
  return translations === keys ? "" : translations[keys.indexOf(key)];
}

/**
 * The message is a whole sentence with named places, and a literal, so that it can be extracted.
 * @param {string} message @param {Record<string, string>} [places]
 */
export function _(message, places = {}) {
  return (translation(message) || message).replace(/\{(\w+)\}/g, (place, name) => places[name] ?? place);
}

/** For a word that means two things. @param {string} context @param {string} message */
export function pgettext(context, message) {
  return translation(context + CONTEXT_MARK + message) || message;
}
