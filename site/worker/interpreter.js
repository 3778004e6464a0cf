// What PyScript calls to start Python.

import { loadPyodide, version } from "pyodide";
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import { take } from "./inbox.js";

const EMPTY_ZIP = new Uint8Array([80, 75, 5, 6, ...new Array(18).fill(0)]);

/**
 * A pack is the length of its index, the index (path and size of each file) as JSON, then the files.
 * @param {any} files Emscripten's file system
 * @param {string} name
 */
async function unpack(files, name) {
  const bytes = await take(name);
  let at = 4 + new DataView(bytes).getUint32(0, true);
  /** @type {[string, number][]} */
  const index = JSON.parse(new TextDecoder().decode(new Uint8Array(bytes, 4, at - 4)));
  for (const folder of new Set(index.map(([path]) => path.slice(0, path.lastIndexOf("/"))))) files.mkdirTree(folder);
  for (const [path, size] of index) {
    files.writeFile(path, new Uint8Array(bytes, at, size), { canOwn: true });
    at += size;
  }
}

// Pyodide fetches two things. Answering here also sets the wasm's type, which some hosts get wrong.
globalThis.fetch = async (address) =>
  String(address).endsWith(".wasm")
    ? new Response(await take("python"), { headers: { "Content-Type": "application/wasm" } })
    : new Response(EMPTY_ZIP);

// When Python dies or its wasm will not compile, Pyodide only logs it, and then waits for ever.
addEventListener("unhandledrejection", ({ reason }) => postMessage(new Error(reason?.message ?? String(reason))));
const { instantiateStreaming } = WebAssembly;
WebAssembly.instantiateStreaming = (source, imports) =>
  instantiateStreaming(source, imports).catch((error) => {
    postMessage(new Error(String(error)));
    throw error;
  });

/** @param {object} options */
async function load(options) {
  const pyodide = await loadPyodide({
    ...options,
    indexURL: "fogwalk://runtime/",
    createPyodideModule,
    lockFileContents: JSON.stringify({ info: { abi_version: "2026_0" }, packages: {} }),
    env: { PYTHONPATH: "/lib/python3.14", PYTHONDONTWRITEBYTECODE: "1" },
    fsInit: (/** @type {any} */ files) => unpack(files, "base"),
  });
  pyodide.registerJsModule("_packs", { unpack: (/** @type {string} */ name) => unpack(pyodide.FS, name) });
  postMessage({ booted: true });
  await unpack(pyodide.FS, "numpy");
  await unpack(pyodide.FS, "start");
  return pyodide;
}

Object.assign(globalThis, { bundledInterpreter: { version, loadPyodide: load } });
