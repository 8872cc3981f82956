/**
 * Python, for the editor. The library's own grammar searches again from each quote or brace that is never
 * closed, so its cost grows as the square of the text. This one reads the text once.
 */

import { languageMap } from "prism-code-editor";
import { languages, Token, tokenize } from "prism-code-editor/prism";
import { getLineBefore } from "prism-code-editor/utils";

// A string needs no closing quote to match, so no match is given up and tried again further on.
const STRING = /[bfru]{0,2}("""|''')(?:\\.|(?!\1)[^\\])*\1?|[bfru]{0,2}(["'])(?:\\.|(?!\2)[^\\\n])*\2?/;
const NUMBER = /\.?\d(?:e[+-]|[\w.])*/;
const TOKEN = new RegExp(`#[^\\n]*|${STRING.source}|${NUMBER.source}|@?[\\p{L}\\w]+|\\n`, "gisu");

const KEYWORDS = new Set(
  `False None True and as assert async await break case class continue def del elif else except finally for from
  global if import in is lambda match nonlocal not or pass raise return try while with yield`.split(/\s+/),
);
const BUILTINS = new Set(
  `abs all any bool bytes callable chr dict divmod enumerate filter float format frozenset getattr hasattr hash
  int isinstance iter len list map max min next object ord pow print range repr reversed round set setattr slice
  sorted str sum super tuple type zip`.split(/\s+/),
);
// A browser is slow to lay out a line of thousands of coloured parts, so the rest of such a line is plain.
const MOST_COLOURED_IN_A_LINE = 200;

/** @param {string} word @param {string} before the word before it */
function kindOf(word, before) {
  if (word[0] === "#") return "comment";
  if (/["']/.test(word)) return "string";
  if (/^[.\d]/.test(word)) return "number";
  if (KEYWORDS.has(word)) return "keyword";
  return BUILTINS.has(word) || word[0] === "@" || before === "def" || before === "class" ? "name" : "";
}

/** @param {string} text */
function tokensOf(text) {
  const tokens = [];
  let [end, inLine, before] = [0, 0, ""];
  for (const { 0: word, index } of text.matchAll(TOKEN)) {
    const kind = kindOf(word, before);
    if (word.includes("\n")) inLine = 0;
    before = word;
    if (!kind || ++inLine > MOST_COLOURED_IN_A_LINE) continue;
    tokens.push(text.slice(end, index), new Token(kind, word, word));
    end = index + word.length;
  }
  return [...tokens, text.slice(end)].filter(Boolean); // the library stops at an empty one
}

languages.python = { [tokenize]: tokensOf };

languageMap.python = {
  comments: { line: "#" },
  autoIndent: [
    // After a colon, or inside a bracket.
    ([start], text) => {
      const line = getLineBefore(text, start);
      return line.trimEnd().endsWith(":") || /[([{]/.test(line.replace(/[^()[\]{}]/g, "").slice(-1));
    },
    // Between a pair of brackets, the closing one gets a line of its own.
    ([start, end], text) => ["()", "[]", "{}"].includes(text[start - 1] + text[end]),
  ],
};
