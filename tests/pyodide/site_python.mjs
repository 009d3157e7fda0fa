import { readFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

// Starts Pyodide with the very archives that the built site serves from this folder.
export async function sitePython(runtime) {
  const pyodide = await loadPyodide({ stdLibURL: `${runtime}/python_stdlib.zip` });
  const extractDir = pyodide.pyimport("site").getsitepackages()[0];
  for (const name of ["srm_book.zip", "numpy.zip", "libraries.zip"]) {
    pyodide.unpackArchive(new Uint8Array(readFileSync(`${runtime}/${name}`)), "zip", { extractDir });
  }
  pyodide.pyimport("importlib").invalidate_caches();
  return pyodide;
}
