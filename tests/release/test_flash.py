"""`pyramid flash` over a released install, on real MicroPython, leaves today's code and every save."""

import json
from pathlib import PurePosixPath

import pytest
from mpremote.transport_serial import SerialTransport

from . import inside
from .folders import contents
from .stored import blank_device
from .versions import TODAY, every_release

pytestmark = pytest.mark.long

RECORD = {"board": b"devkit"}


def from_hex(files):
    return {name.lstrip("/"): bytes.fromhex(data) for name, data in files.items()}


def with_folders(files):
    return files | {str(folder): None for name in files for folder in PurePosixPath(name).parents[:-1]}


@pytest.fixture
def kept(stored):
    return from_hex(json.loads((stored / "saves.json").read_text())) | {"boot.py": b"# the stock image's"}


@pytest.fixture
def board(release, kept, tmp_path):
    folder = tmp_path / "board"
    for name, data in (from_hex(release.run("firmware_files", tmp_path)) | kept).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    return folder


@pytest.fixture(params=["as it is", "with every module moved"])
def firmware(request, monkeypatch):
    """Today's files. When moved, each `x.mpy` becomes a folder `x/`, and each subpackage goes."""
    files = inside.compile_firmware()
    if request.param != "as it is":
        files = {_moved(name): data for name, data in files.items()}
    inside.install_these(files, monkeypatch)
    return files


def _moved(name):
    package, _, module = name.removesuffix(".mpy").partition("/")
    return f"{package}/{module.replace('/', '_')}/inner/code.mpy" if module else name


@every_release
def test_a_released_firmware_is_only_told_to_be_flashed(release, tmp_path):
    lines = {command: f"{command} --port PORT" for command in ("sync", "names Ana", "sets")}
    with release.serve(blank_device(tmp_path)) as sim:
        answers = TODAY.pyramid(tmp_path, lines, sim.port)
    for command, answer in answers.items():
        assert answer["status"] == 1 and "make flash" in answer["errors"], command


@every_release
def test_flashing_leaves_nothing_stale_and_keeps_every_save(
    unix_micropython, board, kept, firmware, monkeypatch
):
    with inside.real_repl(unix_micropython, board) as port:
        assert inside.flash(port, monkeypatch) == 0
    assert contents(board) == with_folders(firmware | kept | RECORD)


@pytest.mark.parametrize("firmware", ["with every module moved"], indirect=True)
def test_flashing_that_is_cut_short_boots_nothing_and_is_finished_by_another(
    unix_micropython, board, kept, firmware, monkeypatch
):
    for step in ("fs_rmdir", "fs_mkdir", "fs_writefile"):
        with monkeypatch.context() as patch, inside.real_repl(unix_micropython, board) as port:
            patch.setattr(SerialTransport, step, _then_unplugged(getattr(SerialTransport, step)))
            assert inside.flash(port, monkeypatch) == 1
        left = contents(board)
        assert "main.py" not in left and kept.items() <= left.items(), step
    with inside.real_repl(unix_micropython, board) as port:
        assert inside.flash(port, monkeypatch) == 0
    assert contents(board) == with_folders(firmware | kept | RECORD)


def _then_unplugged(step):
    def last_step(*arguments, **options):
        step(*arguments, **options)
        raise OSError("unplugged")

    return last_step
