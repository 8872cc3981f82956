// Gets between the page and Pyodide, by handing the page a wrapped copy of each module that it unpacks.
// `probe.calls` counts the events sent to Python, by kind; `probe.ask(expression)` evaluates one there.
// While `probe.timings` is a list, each event is added to it: its kind, its first argument, and the ms it took.
{
  const calls = {};
  let pyodide;
  let evaluate;

  const counting =
    (handle) =>
    (kind, ...args) => {
      calls[kind] = (calls[kind] ?? 0) + 1;
      const began = performance.now();
      const reply = handle(kind, ...args);
      probe.timings?.push([kind, args[0], performance.now() - began]);
      return reply;
    };

  window.probe = {
    calls,
    async load(loadPyodide, options) {
      pyodide = await loadPyodide(options);
      URL.createObjectURL = createObjectURL; // A room's worker is no module, so it can't be wrapped.
      evaluate = pyodide.pyimport("_pyodide._base").eval_code.copy();
      const bridge = (name) => ({ handle: { copy: () => counting(pyodide.pyimport(name).handle.copy()) } });
      return {
        FS: pyodide.FS,
        pyimport: (name) => (name.endsWith(".bridge") ? bridge(name) : pyodide.pyimport(name)),
      };
    },
    /** `app` is the running App. */
    ask(expression) {
      const app = "__import__('sys').modules['blockdrop.app.bridge']._page.app";
      return JSON.parse(evaluate(`__import__('json').dumps((lambda app: ${expression})(${app}))`));
    },
    writeFile: (path, bytes) => pyodide.FS.writeFile(path, bytes),
    wasmBytes: () => pyodide._module.HEAPU8.length,
  };

  const { createObjectURL } = URL;
  URL.createObjectURL = (blob) => {
    const url = createObjectURL(blob);
    if (blob.type !== "text/javascript") return url;
    const wrapper = `
      import * as real from "${url}";
      export * from "${url}";
      URL.revokeObjectURL("${url}");
      export default real.default;
      export const loadPyodide = (options) => probe.load(real.loadPyodide, options);`;
    return createObjectURL(new Blob([wrapper], { type: blob.type }));
  };
}
