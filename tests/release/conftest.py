import os

import pytest
from filelock import FileLock

from . import inside
from .stored import make_device, make_library
from .versions import RELEASES, Version


@pytest.fixture(scope="session", params=RELEASES)
def release(request):
    try:
        return Version(request.param, inside.checkout(RELEASES[request.param]))
    except inside.Unavailable as reason:
        pytest.skip(str(reason))


@pytest.fixture(scope="session")
def stored(release, tmp_path_factory):
    """All that the release's owner has stored, as `stored.py` lists it. Workers share it, so copy from it."""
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
