declare module "pyodide/pyodide.asm.mjs";
declare module "polyscript/esm/worker/_template.js";
