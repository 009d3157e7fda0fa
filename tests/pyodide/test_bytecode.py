"""The site's Python starts from bytecode. It would pass over a misplaced file in silence."""

import json
import shutil
import subprocess

import pytest

from tests.support.project import ROOT, SITE

START = """
import { readFileSync } from "node:fs";
import { loadPyodide } from "pyodide";
const [runtime, script] = process.argv.slice(1);
const pyodide = await loadPyodide({ stdLibURL: `${runtime}/python_stdlib.zip` });
const extractDir = pyodide.pyimport("site").getsitepackages()[0];
for (const name of ["srm_book.zip", "numpy.zip"]) {
  pyodide.unpackArchive(new Uint8Array(readFileSync(`${runtime}/${name}`)), "zip", { extractDir });
}
console.log(pyodide.runPython(script));
"""
COMPILED_FILES = """
import importlib, json, sys
importlib.invalidate_caches()
files = []
sys.addaudithook(lambda event, args: event == "compile" and files.append(str(args[1])))
import numpy.random, srm_book.exercises, srm_book.views.trees, srm_book._live
import wave  # which the book never imports
json.dumps(sorted({file.rpartition("/")[2] for file in files if file.endswith(".py")}))
"""


def test_only_a_module_that_the_book_does_not_use_is_compiled():
    if not (shutil.which("node") and (SITE / "runtime").exists()):
        pytest.skip("The site is not built. Run `make book`, or `make test`.")
    node = ["node", "--input-type=module", "--eval", START]
    answer = subprocess.check_output(
        [*node, SITE / "runtime", COMPILED_FILES], cwd=ROOT
    )
    assert json.loads(answer) == ["wave.py"]
