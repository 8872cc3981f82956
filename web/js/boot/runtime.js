// Starts Pyodide from its parts, in the page or in a worker. Written against the pinned version of its loader.

/**
 * @param {any} loader pyodide.mjs
 * @param {any} glue pyodide.asm.mjs
 * @param {WebAssembly.Module | Promise<WebAssembly.Module>} wasm
 * @param {string} stdLibURL of the library
 * @returns {Promise<any>}
 */
export function loadRuntime(loader, glue, wasm, stdLibURL) {
  // Pyodide takes no wasm as bytes, and never settles if its own attempt fails, so this step is ours.
  /** @param {object} settings */
  const createPyodideModule = (settings) =>
    new Promise((resolve, reject) => {
      /**
       * @param {WebAssembly.Imports} imports
       * @param {(instance: WebAssembly.Instance, module: WebAssembly.Module) => void} done
       */
      function instantiateWasm(imports, done) {
        Object.assign(imports.env, errorMarkerImports());
        Promise.resolve(wasm)
          .then(async (module) => done(await WebAssembly.instantiate(module, imports), module))
          .catch(reject);
        return {};
      }
      glue.default({ ...settings, instantiateWasm, onAbort: reject }).then(resolve, reject);
    });

  return loader.loadPyodide({
    createPyodideModule,
    stdLibURL,
    args: ["-S"], // There are no site packages to look for.
    // The loader fetches indexURL + "pyodide.asm.wasm" whatever happens. This keeps that inside the page.
    indexURL: `${stdLibURL}#`,
    lockFileContents: { info: BUILD.lockInfo, packages: {} },
  });
}

/** Adds a gzipped table of modules. @param {any} pyodide @param {ArrayBuffer} table */
export function addModules(pyodide, table) {
  pyodide.FS.writeFile("/modules", new Uint8Array(table), { canOwn: true });
  pyodide.pyimport("_pyodide.importer").install_from("/modules");
  pyodide.FS.unlink("/modules");
}

/** The two imports that Pyodide's own instantiation adds: a value that stands for "failed", and its test. */
function errorMarkerImports() {
  const marker = Symbol("error marker");
  return {
    Jsv_GetError_import: () => marker,
    JsvError_Check: (/** @type {unknown} */ value) => value === marker,
  };
}
