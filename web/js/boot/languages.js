// Finds the language that a player wants among those of the file, and unpacks that one alone.

import { writeFixedTexts } from "../ui/fixed-texts.js";
import { forgetAnnouncement, shownToast, toast } from "../ui/messages.js";
import { earlyTexts } from "../ui/text.js";
import { StartFailure } from "./failures.js";
import { unpackBytes, unpackText, whenParsed } from "./payloads.js";
import { importPayload } from "./python.js";

/** Each language's name for itself, by its tag. */
export const languages = BUILD.languages;

const ENGLISH = "en";
const TAGS = Object.keys(languages);
const BETWEEN_MESSAGES = "\x1e";

/** Such as "zh-Hans" for "zh-CN", and "pt-Latn" for any Portuguese. @param {string} tag */
function writtenForm(tag) {
  try {
    const { language, script } = new Intl.Locale(tag).maximize();
    return `${language}-${script}`;
  } catch {
    return ""; // Linux may give a name of its own, such as "en-US@posix".
  }
}

/** The menu can't wait for Python, so the browser's languages are matched here. @param {unknown} chosen */
function tagFor(chosen) {
  const nearest = (/** @type {string} */ wanted) =>
    TAGS.find((tag) => tag === wanted) ?? TAGS.find((tag) => writtenForm(tag) === writtenForm(wanted));
  // Browsers add a bare "zh" after "zh-TW" by themselves. That must not be taken as a wish for Simplified Chinese.
  const asked = navigator.languages.filter(
    (tag, index, tags) => !tags.slice(0, index).some((earlier) => earlier.startsWith(`${tag}-`)),
  );
  return TAGS.find((tag) => tag === chosen) ?? asked.map(nearest).find(Boolean) ?? ENGLISH;
}

/** @param {string} tag */
function hasEarlyTexts(tag) {
  try {
    return Boolean(earlyTexts(tag));
  } catch {
    return false; // the copy is damaged, or cut short
  }
}

/** @param {string} tag */
function show(tag) {
  const root = document.documentElement;
  root.lang = root.dataset.language = tag;
  writeFixedTexts();
}

/** Adds the packed ones to those of a failed start, and resolves to the first menu's. @param {string} tag */
async function unpackEarlyTexts(tag) {
  if (!hasEarlyTexts(tag)) throw new StartFailure("damaged");
  const texts = earlyTexts(tag);
  if (!texts.menu) {
    const scripts = texts.scripts;
    const packed = JSON.parse(await unpackText("language-early"))[tag];
    Object.assign(texts, { scripts: [...scripts, ...packed.scripts], menu: packed.menu });
  }
  return texts.menu ?? [];
}

/** What Python needs of a language. A damaged one gives way to English. @param {string} tag */
async function unpackCatalog(tag) {
  try {
    if (tag !== ENGLISH) {
      const [menu, decoder, keys, packed] = await Promise.all([
        unpackEarlyTexts(tag),
        importPayload("language-decoder"),
        unpackText("language-keys"),
        unpackBytes(`language-${tag}`),
      ]);
      const rest = new TextDecoder().decode(decoder.module.decompress(packed));
      return { tag, parts: [keys, [...menu, rest].join(BETWEEN_MESSAGES)] };
    }
  } catch (error) {
    toast(/** @type {Error} */ (error).message);
  }
  return { tag: ENGLISH, parts: ["", ""] };
}

/** @param {import("../python.js").Send} send @param {unknown} stored the setting, until Python has read it */
export function createLanguage(send, stored) {
  let chosen = stored;
  let wanted = tagFor(chosen);

  /** @param {unknown} setting */
  async function choose(setting) {
    chosen = setting;
    const asked = tagFor(chosen);
    if (asked === wanted) return;
    wanted = asked;
    const { tag, parts } = await unpackCatalog(asked);
    if (asked !== wanted) return; // another was chosen meanwhile
    show(tag);
    forgetAnnouncement();
    send("language", ...parts, shownToast());
  }

  return {
    /** Resolves when the page has its own texts, which come just after its script. */
    async begin() {
      await whenParsed(`early-${wanted}-end`);
      await unpackEarlyTexts(wanted).catch(() => {}); // `load` reports damage, and Python's start an old browser
      show(hasEarlyTexts(wanted) ? wanted : ENGLISH);
    },
    /**
     * Resolves to what Python starts with. It waits for Python, since a start that fails stays in this language.
     * @param {Promise<unknown>} python
     */
    async load(python) {
      const [{ tag, parts }] = await Promise.all([unpackCatalog(wanted), python]);
      if (tag !== wanted) show(tag);
      return parts;
    },
    choose,
    followBrowser: () => addEventListener("languagechange", () => choose(chosen)),
  };
}
