// Every change that we make to PyScript, with its reason. The build fails if one no longer matches.

/** @type {(site: string) => {file: string, find: RegExp, put: string}[]} */
export const patches = (site) => [
  {
    // PyScript makes its worker from a blob, which Canvas's policy, file:// and sandboxes all refuse.
    file: "polyscript/esm/worker/xworker.js",
    find: /export default \(\.\.\.args\) => new Worker\(URL\.createObjectURL.*/,
    put: `import { launch } from ${JSON.stringify(`${site}/shell/python/launch.js`)};
          export default (options) => launch(Worker, options);`,
  },
  {
    // The Python to run is handed over as text, because there may be no address to fetch it from.
    file: "polyscript/esm/worker/class.js",
    find: /fetch\(url\)\s*\.text\(\)/,
    put: "Promise.resolve(url)",
  },
  {
    // Pyodide is inside the worker's own script, for the same reason.
    file: "polyscript/esm/interpreters.js",
    find: /import\(\/\* webpackIgnore: true \*\/url\)/,
    put: "Promise.resolve(globalThis.bundledInterpreter)",
  },
  {
    // IndexedDB throws from disk and in sandboxes, and we keep nothing in it.
    file: "@webreflection/idb-map/index.js",
    find: /^.*$/s,
    put: "export default class extends Map { constructor() { super(); } }",
  },
  {
    file: "@webreflection/idb-map/sync.js",
    find: /^.*$/s,
    put: "export default class extends Map { constructor() { super(); } async sync() {} async close() {} }",
  },
  {
    // Plugins load as separate files even when switched off, and we use none.
    file: "@pyscript/core/src/plugins.js",
    find: /^.*$/s,
    put: "export default {};",
  },
  {
    // The `pyscript` package ships compiled in the runtime, instead of being written out and compiled at each start.
    file: "@pyscript/core/src/stdlib.js",
    find: /^.*$/s,
    put: 'export const stdlib = "", optional = "";',
  },
];
