// Runs bytecode.py in the site's own Pyodide, since only that Python can write its bytecode.
//
// node bytecode.mjs RUNTIME
import { readFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

const pyodide = await loadPyodide();
pyodide.mountNodeFS("/runtime", process.argv[2]);
pyodide.runPython(readFileSync(new URL("bytecode.py", import.meta.url), "utf8"));
pyodide.globals.get("add_bytecode")("/runtime");
