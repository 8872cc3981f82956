// Trims Emscripten's JavaScript to the cut wasm. Most of it serves extension modules, and the page has none.

import { minify } from "terser";
import { found } from "./program.mjs";

// `var _a,_b;function assignWasmExports(wasmExports){_a=Module["_a"]=wasmExports["a"];...}`
const BINDINGS = /(?<=function assignWasmExports\(wasmExports\)\{)[^{}]+/;
const DECLARATION = /var [\w$,]+;(?=function assignWasmExports)/;
// `var wasmImports={a:_a,b,...}`
const IMPORTS = /(?<=var wasmImports=\{)[^{}]+/;
// `Module["_a"]=_a;` and `_a.sig="vi";`
const PUBLISHED = /(?<=[;}])Module\["([\w$]+)"\]=\1;/g;
const SIGNATURE = /(?<=[;}])([\w$]+)\.sig="\w+";/g;

/** @param {string} text @param {RegExp} pattern */
const namesIn = (text, pattern) => new Set(Array.from(text.matchAll(pattern), (match) => match[1]));
/** @param {string} glue @param {RegExp} pattern */
const part = (glue, pattern) => found(glue.match(pattern)?.[0], `${pattern} in its JavaScript`);

/**
 * An export is wanted if the JavaScript outside the bindings names it, or the variable that it is bound to.
 * @param {string} glue @param {string} loader
 */
export function wantedExports(glue, loader) {
  const rest = glue.replace(part(glue, DECLARATION), "").replace(part(glue, BINDINGS), "") + loader;
  const words = namesIn(rest, /([\w$]+)/g);
  const wanted = namesIn(rest, /(?:"|wasmExports\.)([\w$]+)/g);
  for (const binding of part(glue, BINDINGS).split(";")) {
    const variables = [...namesIn(binding, /([\w$]+)(?:"\])?=/g)];
    if (variables.some((name) => words.has(name))) wanted.add(exportOf(binding));
  }
  return wanted;
}

/** @param {string} binding */
const exportOf = (binding) => found(binding.match(/wasmExports\["(.+?)"\]/)?.[1], `export in ${binding}`);

/**
 * Takes out the lists that hold on to everything. Terser then removes whatever nothing else refers to.
 * @param {string} glue @param {string} loader @param {WebAssembly.Module} wasm
 */
export async function trimGlue(glue, loader, wasm) {
  const exports = new Set(WebAssembly.Module.exports(wasm).map(({ name }) => name));
  const imports = new Set(WebAssembly.Module.imports(wasm).map(({ name }) => name));
  const bindings = part(glue, BINDINGS)
    .split(";")
    .filter((binding) => exports.has(exportOf(binding)));
  const entries = part(glue, IMPORTS)
    .split(",")
    .filter((entry) => imports.has(entry.split(":")[0]));
  const imported = namesIn(entries.join(), /([\w$]+)/g);
  const properties = namesIn(glue + loader, /\.([\w$]+)/g);
  const lookedUp = namesIn(glue + loader, /\["([\w$]+)"\](?!=[^=])/g);

  const trimmed = glue
    .replace(BINDINGS, () => bindings.join(";"))
    .replace(IMPORTS, () => entries.join(","))
    .replace(PUBLISHED, (statement, name) => (properties.has(name) || lookedUp.has(name) ? statement : ""))
    .replace(SIGNATURE, (statement, name) => (imported.has(name) ? statement : ""))
    // The page's policy forbids eval, and where it occurs no variable can be called unused.
    .replaceAll(/(?<![\w$.])eval\(/g, "(0,eval)(");
  const compress = { defaults: false, unused: true, side_effects: true, passes: 3 };
  // Pyodide tells some errors and proxies by the names of their classes.
  const { code } = await minify(trimmed, {
    module: true,
    compress,
    keep_classnames: true,
    keep_fnames: /^[A-Z]/,
  });
  return /** @type {string} */ (code);
}
