import shutil

import pytest

from tests.support.project import SITE


@pytest.fixture(scope="session")
def runtime():
    """The folder from which the built site serves its Python."""
    if not (shutil.which("node") and (SITE / "runtime").exists()):
        pytest.skip("The site is not built. Run `make book`, or `make test`.")
    return SITE / "runtime"
