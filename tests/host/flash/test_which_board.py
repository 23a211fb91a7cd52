"""Which board `pyramid flash` takes a chip for: real mpremote, with the unix port passing for an ESP32."""

import io
from dataclasses import replace
from itertools import count
from types import SimpleNamespace

import pytest
from mpremote.transport_serial import SerialTransport

from pyramid_host._flash import image, repl, steps
from pyramid_host._simulator import Simulator
from pyramid_host._system.firmware import BOARDS
from tests.support.micropython import write_files
from tests.support.saves import plug

from .boards import real_repl
from .test_install import contents

GAMES = {"saves/games/1": b"a game"}
RELEASED = {"main.py": b"old", "pyramid_device/app.mpy": b"devkit"}
ESP32 = {"platform": "esp32", "machine": "ESP32", "version": image.VERSION, "runs_our_code": True}


def code_of(kind):
    return {"main.py": b"main", "pyramid_device/pack.bin": kind.encode()}


def flashed_as(kind):
    return code_of(kind) | {"board": kind.encode()}


@pytest.fixture
def chip(tmp_path):
    (tmp_path / "chip").mkdir()
    return tmp_path / "chip"


@pytest.fixture
def flash(cli, chip, unix_micropython, monkeypatch):
    """With `typed` the command is on a terminal."""
    inspect = repl.Repl.inspect
    monkeypatch.setattr(repl.Repl, "inspect", lambda session: replace(inspect(session), **ESP32))
    monkeypatch.setattr(repl.Repl, "reset", lambda session: None)
    monkeypatch.setattr(repl, "_POLL_S", 0.01)
    monkeypatch.setattr(steps, "greet", lambda port, timeout_s: None)
    monkeypatch.setattr(steps, "compile_firmware", code_of)

    def run(*options, typed=None):
        keyboard = io.StringIO(typed)
        keyboard.isatty = lambda: typed is not None
        monkeypatch.setattr("sys.stdin", keyboard)
        with real_repl(unix_micropython, chip) as port:
            status, out, err = cli("flash", "--port", port, *options)
        return SimpleNamespace(status=status, out=out, err=err, asked="Which board" in out)

    return run


@pytest.mark.parametrize(
    ("files", "options", "typed", "kind", "asked"),
    [
        pytest.param({}, (), None, "devkit", False, id="new, in a script"),
        pytest.param({}, (), "\ny\n3\n2\n", "cyd", True, id="new, on a terminal"),
        pytest.param({}, ("--board", "CYD"), "", "cyd", False, id="new, and told"),
        pytest.param(RELEASED | GAMES, (), "", "devkit", False, id="an earlier release"),
        pytest.param(flashed_as("cyd") | GAMES, (), "", "cyd", False, id="recorded"),
        pytest.param({"board": b"Cyd\r\n"}, (), None, "cyd", False, id="recorded by hand"),
        pytest.param(flashed_as("cyd") | GAMES, ("--board", "devkit"), None, "devkit", False, id="mended"),
    ],
)
def test_the_board_is_recorded_and_gets_its_own_code(flash, chip, files, options, typed, kind, asked):
    write_files(chip, files)
    done = flash(*options, typed=typed)
    assert (done.status, done.asked) == (0, asked)
    assert contents(chip) == flashed_as(kind) | (GAMES if GAMES.items() <= files.items() else {})
    assert BOARDS[kind] in done.out and ("capstone" in done.out) == (kind == "devkit")
    assert ("make flash BOARD=" in done.out) == (not files)


@pytest.mark.parametrize(("files", "typed"), [({}, ""), (flashed_as("newer"), None)])
def test_a_board_is_never_guessed_after_no_answer_or_against_its_record(flash, chip, files, typed):
    write_files(chip, files)
    done = flash(typed=typed)
    assert done.status == 1 and "--board cyd" in done.err and contents(chip) == files


@pytest.mark.long
@pytest.mark.parametrize("before", [{}, RELEASED | GAMES, flashed_as("devkit") | GAMES])
def test_no_interruption_leaves_code_running_as_the_wrong_board(flash, chip, before, monkeypatch):
    send = SerialTransport.exec_raw_no_follow
    for last in count():
        for name in contents(chip):
            (chip / name).unlink()
        for folder in chip.glob("pyramid_*"):
            folder.rmdir()
        write_files(chip, before)
        changes = count()

        def send_until_unplugged(transport, command, changes=changes, last=last):
            if (contents(chip) != before) and next(changes) == last:
                raise OSError("unplugged")
            send(transport, command)

        with monkeypatch.context() as patch:
            patch.setattr(SerialTransport, "exec_raw_no_follow", send_until_unplugged)
            if not flash("--board", "cyd").status:
                break
        left = contents(chip)
        assert not left.get("main.py") or flashed_as("cyd").items() <= left.items()
        recorded = left.get("board") == b"cyd"
        assert recorded or b"cyd" not in left.get("pyramid_device/pack.bin", b"")
        assert flash(*() if recorded else ("--board", "cyd")).status == 0
        assert contents(chip) == flashed_as("cyd") | (GAMES if before else {})
    assert last > 10


@pytest.mark.parametrize("kind", BOARDS)
def test_a_new_device_greets_at_once_and_names_its_board(kind):
    with Simulator(board=kind, first_run=True) as sim:
        shown = sim.text()
        assert (shown[0] == "Welcome!") == (kind == "cyd")
        assert plug(sim).greeting.board == kind
        sim.wait(4000)
        assert sim.text() == shown
