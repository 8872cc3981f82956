// Prints a module as a classic script that keeps its exports in one variable: node classic.mjs FILE NAME

import { build } from "esbuild";

const [entry, globalName] = process.argv.slice(2);

await build({
  entryPoints: [entry],
  format: "iife",
  globalName,
  minifyWhitespace: true,
  charset: "utf8",
  banner: { js: '"use strict";' },
  // Pyodide reads its own address only under Node, or to look for files that the page hands it instead.
  define: { "import.meta.url": '""' },
  logLevel: "error",
}).catch(() => {
  process.exitCode = 1; // esbuild has printed the errors.
});
