// node bundle.mjs TOOLS OUT: bundles the shell, the worker and the editor, with the packages installed in TOOLS.

import { readFile, writeFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { patches } from "./patches.mjs";

const ENTRIES = ["shell", "worker", "editor"];
const [tools, out] = process.argv.slice(2);
const site = dirname(dirname(fileURLToPath(import.meta.url)));
const modules = join(tools, "node_modules");
/** @type {typeof import("esbuild")} */
const esbuild = createRequire(join(tools, "package.json"))("esbuild");
const all = patches(site);
const unused = new Set(all);

/** @type {import("esbuild").Plugin} */
const adapt = {
  name: "adapt",
  setup(build) {
    build.onResolve({ filter: /.*/ }, ({ path, kind, importer, pluginData }) => {
      // What PyScript and Pyodide load on demand (editors, terminals, Node's modules) is never asked for.
      if (kind === "dynamic-import" || /^(node:|ws$)/.test(path)) return { path, external: true };
      // PyScript does not export the source of its worker.
      if (path.startsWith("polyscript/esm/")) return { path: join(modules, path) };
      const ours = ENTRIES.some((folder) => importer.startsWith(join(site, folder)));
      if (ours && !pluginData && /^[@a-z]/.test(path))
        return build.resolve(path, { kind, resolveDir: tools, pluginData: true });
      return undefined;
    });
    build.onLoad({ filter: /\.js$/ }, async ({ path }) => {
      const patch = all.find(({ file }) => path.replaceAll("\\", "/").endsWith(`/${file}`));
      if (!patch) return undefined;
      const source = await readFile(path, "utf8");
      if (patch.find.test(source)) unused.delete(patch);
      return { contents: source.replace(patch.find, () => patch.put) };
    });
  },
};

const { metafile } = await esbuild.build({
  entryPoints: Object.fromEntries(ENTRIES.map((name) => [name, join(site, name, "main.js")])),
  outdir: out,
  absWorkingDir: tools,
  bundle: true,
  minify: true,
  // Each bundle is a plain script, which a sandbox loads without CORS. The wrapper allows top-level await.
  format: "esm",
  banner: { js: '"use strict";(async()=>{' },
  footer: { js: "})();" },
  define: { "import.meta": '{"url":"fogwalk://runtime/"}' },
  target: ["chrome112", "firefox112", "safari16.4"],
  legalComments: "none",
  logLevel: "error",
  metafile: true,
  plugins: [adapt],
});
if (unused.size) throw new Error(`These patches no longer match: ${[...unused].map(({ file }) => file).join(", ")}`);
await writeFile(join(out, "inputs.json"), JSON.stringify(Object.keys(metafile.inputs)));
