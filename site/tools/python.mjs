// node python.mjs TOOLS SCRIPT NAME=FOLDER...: runs SCRIPT in the browser's own Python, with each FOLDER at /NAME.

import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [tools, script, ...mounts] = process.argv.slice(2);
/** @type {typeof import("pyodide")} */
const { loadPyodide } = await import(pathToFileURL(join(tools, "node_modules/pyodide/pyodide.mjs")).href);
// Compiled files need their line numbers, but not the columns that put carets in a traceback.
const env = { PYTHONHASHSEED: "0", PYTHONDONTWRITEBYTECODE: "1", PYTHONNODEBUGRANGES: "1" };
const pyodide = await loadPyodide({ env });
for (const mount of mounts) {
  const at = mount.indexOf("=");
  pyodide.mountNodeFS(`/${mount.slice(0, at)}`, mount.slice(at + 1));
}
try {
  pyodide.runPython(await readFile(script, "utf8"));
} catch (error) {
  console.error(String(error));
  process.exitCode = 1;
}
