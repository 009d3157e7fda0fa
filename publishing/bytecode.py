"""Add bytecode to the runtime's archives. This runs inside Pyodide, from bytecode.mjs.

The browser keeps no files between pages, so it would compile each module at every start.
Only the modules that the book imports get bytecode, which keeps the download small.
"""

import pkgutil
import py_compile
import site
import sys
from contextlib import suppress
from importlib import import_module, invalidate_caches
from importlib.util import cache_from_source
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

_UNPACKED = ("srm_book.zip", "numpy.zip", "libraries.zip")
# Imported only inside a function, by the package or by NumPy.
_LATE = ("numpy.ma", "numpy.polynomial", "numpy.random", "bs4", "openpyxl")


def _imported_files() -> set[str]:
    """Import all of the package that can run here, and return every file that this reads."""
    package = import_module("srm_book")
    modules = pkgutil.walk_packages(package.__path__, "srm_book.")
    for name in (module.name for module in modules if not module.name.endswith("__")):
        with suppress(ModuleNotFoundError):  # such as the estimators
            import_module(name)
    for name in _LATE:
        import_module(name)
    return {getattr(module, "__file__", "") for module in list(sys.modules.values())}


def _compile(path: Path, home: str, imported: set[str]) -> None:
    """Rewrite an archive, with bytecode for the modules that were imported from `home`."""
    with (
        ZipFile(BytesIO(path.read_bytes())) as old,
        ZipFile(path, "w", ZIP_DEFLATED) as new,
        TemporaryDirectory() as folder,
    ):
        for name in old.namelist():
            if not (name.endswith(".py") and f"{home}/{name}" in imported):
                new.writestr(name, old.read(name))
                continue
            source, compiled = old.extract(name, folder), f"{folder}/compiled"
            py_compile.compile(
                source,
                compiled,
                f"{home}/{name}",
                doraise=True,
                invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH,
            )
            # The zipped one is the standard library, whose source no page shows.
            if home.endswith(".zip"):
                new.write(compiled, f"{name}c")
            else:
                new.write(source, name)
                new.write(compiled, cache_from_source(name))


def add_bytecode(runtime: str) -> None:
    """Rewrite each archive in this folder."""
    packages = site.getsitepackages()[0]
    for name in _UNPACKED:
        with ZipFile(Path(runtime, name)) as archive:
            archive.extractall(packages)
    invalidate_caches()
    imported = _imported_files()
    for name in _UNPACKED:
        _compile(Path(runtime, name), packages, imported)
    (standard,) = (entry for entry in sys.path if entry.endswith(".zip"))
    _compile(Path(runtime, "python_stdlib.zip"), standard, imported)
