/** Every text that a player reads or hears from the page itself is made by `_` or `pgettext`, as in gettext. */

import { byId } from "./dom.js";

const CONTEXT_MARK = "\x04";

/** @type {Record<string, {scripts: string[], menu: string[]}>} */
const parsed = {};

/**
 * The part of a language that needs no unpacking; tools/page/texts.py has the format. The language in use is
 * kept on the root, as later.js has its own copy of this module. It isn't `lang`, which a translator rewrites.
 */
export function earlyTexts(tag = document.documentElement.dataset.language ?? "en") {
  parsed[tag] ??= JSON.parse(byId(`early-${tag}`).textContent ?? "");
  return parsed[tag];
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
