"""Saves written by every released version must still open, on the device and on the host."""

import base64
import json

import pytest

from pyramid_device import saves
from pyramid_device.link_protocol import VERSION

from .kit import write
from .make_fixture import FIXTURES, what_it_holds


def test_this_version_has_a_fixture():
    assert (FIXTURES / f"{VERSION}.json").exists(), "run python -m tests.store.make_fixture"


@pytest.mark.parametrize("path", sorted(FIXTURES.glob("*.json")), ids=lambda path: path.stem)
def test_old_saves_open(sim, library, path):
    fixture = json.loads(path.read_text())
    with sim.edit_flash() as fs:
        fs.remove(saves.FOLDER, recursive=True)
        for name, content in fixture["files"].items():
            fs.makedirs(name.rpartition("/")[0], exist_ok=True)
            write(fs, name, base64.b64decode(content))
    assert what_it_holds(sim, library) == fixture["holds"]
