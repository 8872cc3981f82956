// Runs a module of inside/ in Pyodide: node run.mjs PYODIDE_FOLDER MODULE LIBRARY.zip JOB_FOLDER [ARGUMENT...]
// The checkout is at /project and the job's folder at /job. The module's main() returns the exit status.

import { fileURLToPath } from "node:url";
import { loadPyodide } from "pyodide";

const [indexURL, name, stdLibURL, job, ...args] = process.argv.slice(2);
const mounts = { "/project": fileURLToPath(new URL("../..", import.meta.url)), "/job": job };

try {
  const pyodide = await loadPyodide({
    indexURL,
    stdLibURL,
    args: ["-S"], // As in the page, whose library has no site module.
    env: {
      PYTHONHASHSEED: "0", // The same source compiles to the same bytes.
      PYTHONNODEBUGRANGES: "1", // With no source in the page to underline, tracebacks need only line numbers.
      PYTHONDONTWRITEBYTECODE: "1",
    },
  });
  const searchPath = pyodide.pyimport("sys").path;
  for (const [path, root] of Object.entries(mounts)) {
    pyodide.FS.mkdirTree(path);
    pyodide.FS.mount(pyodide.FS.filesystems.NODEFS, { root }, path);
    searchPath.append(path);
  }
  process.exitCode = (await pyodide.pyimport(`tools.runtime.inside.${name}`).main(...args)) ?? 0;
} catch (error) {
  // Left uncaught, Node would quote the line that threw: a megabyte of minified Pyodide.
  console.error(error.message);
  process.exitCode = 1;
}
