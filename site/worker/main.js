// The worker's script: our way of loading Pyodide, then PyScript's own worker.

import "./interpreter.js";
import "polyscript/esm/worker/_template.js";
