"""Build the site in ``_build/html``, with warnings as errors."""

import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from .execution import fill_cache, prepare_kernels
from .paths import BUILD, PDF, ROOT, SITE
from .pdf.freshness import is_fresh
from .pdf.site_link import link_pdf
from .runtime_files import copy_python


def _notebooks() -> list[Path]:
    """Return the chapters, which take longest, and then all the other notebooks."""
    found = sorted((ROOT / "nbs").rglob("*.ipynb"))
    return [path for path in found if ".ipynb_checkpoints" not in path.parts]


def main() -> int | str:
    """Build every page afresh, and run again each notebook whose output may differ."""
    prepare_kernels()
    for stale in (SITE, BUILD / ".doctrees"):
        shutil.rmtree(stale, ignore_errors=True)
    jupyter_book = Path(sys.executable).with_name("jupyter-book")
    flags = ["--all", "--warningiserror", "--keep-going", "--quiet"]
    print("Running the notebooks and building the pages. This takes a few minutes.")
    try:
        fill_cache(_notebooks())
    except ValueError as error:
        return str(error)
    with ThreadPoolExecutor() as aside:  # Sphinx keeps only one core busy
        runtime = aside.submit(copy_python, ROOT, SITE)
        # Problems go to stderr. Stdout only suggests file://, where widgets cannot work.
        status = subprocess.call(
            [jupyter_book, "build", ROOT, *flags], stdout=subprocess.DEVNULL
        )
        runtime.result()
    if status == 0 and PDF.exists():
        link_pdf(SITE, PDF)
        if not is_fresh():
            print("The site links to a PDF of an earlier draft. `make pdf` renews it.")
    return status


if __name__ == "__main__":
    sys.exit(main())
