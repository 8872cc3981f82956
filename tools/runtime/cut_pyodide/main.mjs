// Writes the page's cut of Pyodide: node main.mjs STOCK_FOLDER TARGET_FOLDER

import { readFileSync, writeFileSync } from "node:fs";
import binaryen from "binaryen";
import { forgetDropped } from "./cpython.mjs";
import { dropped } from "./dropped.mjs";
import { trimGlue, wantedExports } from "./glue.mjs";
import { Misfit, readProgram } from "./program.mjs";
import { cut } from "./rule.mjs";

const { Features } = binaryen;
// What the stock wasm uses. With more, binaryen could write what an older browser can't read.
const FEATURES =
  Features.MutableGlobals |
  Features.NontrappingFPToInt |
  Features.BulkMemory |
  Features.BulkMemoryOpt |
  Features.SignExt |
  Features.ExceptionHandling |
  Features.ReferenceTypes |
  Features.Multivalue;

const [stock, target] = process.argv.slice(2);
const [glue, loader] = ["pyodide.asm.mjs", "pyodide.mjs"].map((name) =>
  readFileSync(`${stock}/${name}`, "utf8"),
);

try {
  const program = readProgram(binaryen.readBinary(readFileSync(`${stock}/pyodide.asm.wasm`)));
  program.wasm.setFeatures(FEATURES);
  const [ranges, wanted] = [dropped(program), wantedExports(glue, loader)];
  forgetDropped(program, ranges);
  cut(program, ranges, (name) => wanted.has(name));

  binaryen.setGenerateStackIR(true);
  binaryen.setOptimizeStackIR(true);
  const wasm = new Uint8Array(program.wasm.emitBinary());
  writeFileSync(`${target}/pyodide.asm.wasm`, wasm);
  writeFileSync(`${target}/pyodide.asm.mjs`, await trimGlue(glue, loader, new WebAssembly.Module(wasm)));
} catch (error) {
  const isMisfit = error instanceof Misfit;
  // Left uncaught, Node would quote a line of minified binaryen.
  console.error(
    isMisfit ? `This Pyodide no longer fits tools/runtime/cut_pyodide/: ${error.message}.` : error,
  );
  process.exitCode = 1;
}
