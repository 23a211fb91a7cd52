import os

import pytest
from filelock import FileLock

from . import inside
from .stored import make_device, make_library
from .versions import LATEST, RELEASES, Version


@pytest.fixture
def release(request):
    """The latest, which was held to those before it, unless the test has `every_release`."""
    name = getattr(request, "param", LATEST)
    try:
        return Version(name, inside.checkout(RELEASES[name]))
    except inside.Unavailable as reason:
        pytest.skip(str(reason))


@pytest.fixture
def stored(release, tmp_path_factory):
    """All that the release's owner has stored, as `stored.py` lists it. Tests share it, so copy from it."""
    base = tmp_path_factory.getbasetemp()
    shared = base.parent if "PYTEST_XDIST_WORKER" in os.environ else base
    folder = shared / f"stored-{release.name}"
    with FileLock(f"{folder}.lock"):
        if not folder.exists():
            unfinished = tmp_path_factory.mktemp("stored")
            make_device(release, unfinished)
            make_library(release, unfinished)
            unfinished.rename(folder)
    return folder
