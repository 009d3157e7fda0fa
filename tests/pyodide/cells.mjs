// Runs every live cell in Pyodide, with the very archives that the built site serves.
//
// node cells.mjs RUNTIME PAGES RESULTS
// PAGES is JSON for run_pages, in cells_there.py, and RESULTS is where its answer goes.
import { readFileSync, writeFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

const [runtime, pages, results] = process.argv.slice(2);
const pyodide = await loadPyodide({ stdLibURL: `${runtime}/python_stdlib.zip` });
const extractDir = pyodide.pyimport("site").getsitepackages()[0];
for (const name of ["srm_book.zip", "numpy.zip", "libraries.zip"]) {
  pyodide.unpackArchive(new Uint8Array(readFileSync(`${runtime}/${name}`)), "zip", { extractDir });
}
pyodide.pyimport("importlib").invalidate_caches();
pyodide.runPython(readFileSync(new URL("cells_there.py", import.meta.url), "utf8"));
writeFileSync(results, pyodide.globals.get("run_pages")(readFileSync(pages, "utf8")));
