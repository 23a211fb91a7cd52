"""The install step: real mpremote against real MicroPython on a pty."""

import pytest
from mpremote.transport_serial import SerialTransport

from pyramid_host._flash import repl
from pyramid_host._flash.build import compile_firmware
from pyramid_host._flash.report import Report
from pyramid_host._system.errors import DeviceError

from .boards import printing, real_repl

SMALL = {
    "main.py": b"print('hello')\n",
    "pyramid_rules/a.mpy": bytes(range(256)) * 8,
    "pyramid_device/b.mpy": b"\x03\x04\r\n" * 300,
    "pyramid_device/screens/c.mpy": b"c",
}
RECORD = {"board": b"devkit"}


@pytest.fixture
def board(tmp_path):
    (tmp_path / "board").mkdir()
    return tmp_path / "board"


def contents(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()
    }


def install(port, files):
    with repl.connect(port, 8) as session:
        session.install(files, "devkit", Report())


def test_the_whole_firmware_arrives_compiled(unix_micropython, board):
    files = compile_firmware()
    with real_repl(unix_micropython, board) as port:
        install(port, files)
    assert contents(board) == files | RECORD


def test_an_update_keeps_saves_and_removes_old_code(unix_micropython, board, capsys):
    kept = {"saves/games/1": b"a game", "boot.py": b"# stock"}
    stale = {"pyramid_rules/a.py": b"would shadow a.mpy", "pyramid_device/old/x.mpy": b"", "main.py": b"old"}
    for name, data in (kept | stale).items():
        (board / name).parent.mkdir(parents=True, exist_ok=True)
        (board / name).write_bytes(data)
    with real_repl(unix_micropython, board) as port:
        install(port, SMALL)
        assert contents(board) == kept | SMALL | RECORD
        install(port, SMALL)
    assert "already up to date" in capsys.readouterr().out


def test_an_interrupted_install_runs_nothing_and_is_finished_by_another(unix_micropython, board, monkeypatch):
    monkeypatch.setattr(repl, "_READ_TIMEOUT_S", 0.5)
    (board / "main.py").write_text("the last version")
    with real_repl(unix_micropython, board, cut_after=6000) as port:
        with pytest.raises(DeviceError, match="run this again"):
            install(port, SMALL)
    assert contents(board) and "main.py" not in contents(board)
    with real_repl(unix_micropython, board) as port:
        install(port, SMALL)
    assert contents(board) == SMALL | RECORD


def test_packages_may_nest_under_a_folder_that_holds_no_file(unix_micropython, board):
    nested = SMALL | {"pyramid_device/games/camel/odds/d.mpy": b"d"}
    with real_repl(unix_micropython, board) as port:
        install(port, nested)
    assert contents(board) == nested | RECORD


def test_the_old_version_never_boots_with_a_module_hidden_by_a_folder(unix_micropython, board, monkeypatch):
    (board / "pyramid_device").mkdir()
    (board / "pyramid_device" / "screens.mpy").write_text("a module that becomes a package")
    (board / "main.py").write_text("the last version")
    make_folder = SerialTransport.fs_mkdir

    def make_folder_and_lose_the_cable(transport, folder):
        make_folder(transport, folder)
        if folder == "pyramid_device/screens":
            raise OSError("unplugged")

    with monkeypatch.context() as patch, real_repl(unix_micropython, board) as port:
        patch.setattr(SerialTransport, "fs_mkdir", make_folder_and_lose_the_cable)
        with pytest.raises(DeviceError, match="run this again"):
            install(port, SMALL)
    assert "main.py" not in contents(board)
    with real_repl(unix_micropython, board) as port:
        install(port, SMALL)
    assert contents(board) == SMALL | RECORD


def test_a_board_that_reboots_on_open_is_tried_again(unix_micropython, board):
    with real_repl(unix_micropython, board, deaf_s=2) as port:
        install(port, SMALL)
    assert contents(board) == SMALL | RECORD


def test_inspection_reads_what_the_board_is(unix_micropython, board):
    (board / "weather.py").touch()
    with real_repl(unix_micropython, board) as port, repl.connect(port, 8) as session:
        found = session.inspect()
    assert (found.version, found.foreign_files) == ("1.29.0", ["weather.py"])
    assert not found.is_classic_esp32 and not found.runs_our_code


def test_a_board_that_prints_but_has_no_repl_is_told_from_a_corrupt_one():
    with printing(b"invalid header: 0xffffffff\r\n") as port, repl.connect(port, 0.5) as session:
        assert session is None
    with printing(b"The filesystem appears to be corrupted.\r\n") as port:
        with pytest.raises(repl.CorruptFilesystem), repl.connect(port, 0.5):
            pass
