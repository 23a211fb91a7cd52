"""`pyramid flash` from end to end, against a fake esptool and a board that boots what it wrote."""

import io
import re
import sys
from contextlib import contextmanager, nullcontext
from pathlib import Path

import pytest

from pyramid_host._cli import main
from pyramid_host._errors import DeviceError
from pyramid_host._flash import chip, image, repl, steps

from .boards import image_bytes

IMAGE = image_bytes("1.29.0")
LITTLEFS = b"\1\0\0\0\xf0\x0f\xff\xf7littlefs and saved games"


class FakeBoard:
    """The files behind the fake esptool, and a REPL that reflects what they hold."""

    def __init__(self, folder):
        self.folder = folder
        self.files = ["boot.py"]
        self.machine = "Generic ESP32 module with ESP32"
        self.done = []
        (folder / "flash.bin").write_bytes(b"\xff" * 0x202000)
        (folder / "image.bin").write_bytes(IMAGE)
        (folder / "log").touch()
        self.fail_with("")

    def fail_with(self, message):
        (self.folder / "fault").write_text(message)

    def put(self, offset, data):
        with open(self.folder / "flash.bin", "r+b") as file:
            file.seek(offset)
            file.write(data)

    def at(self, offset, count):
        return (self.folder / "flash.bin").read_bytes()[offset : offset + count]

    def changes(self):
        return re.findall(r"(erase|write)-flash", (self.folder / "log").read_text())

    def flash(self, *options):
        return main(["flash", "--port", "board", "--image", str(self.folder / "image.bin"), *options])

    @contextmanager
    def connect(self, port, timeout_s):
        self.banner = re.search(rb"MicroPython v([\d.]+)", self.at(0, 0x200000))
        if self.banner and self.at(0x200000, 16) not in (b"\xff" * 16, LITTLEFS[:16]):
            raise repl.CorruptFilesystem
        yield self if self.banner else None

    def inspect(self):
        files = ["boot.py"] if "erase" in self.changes() else self.files
        return repl.Board("esp32", self.machine, self.banner[1].decode(), True, files)

    def install(self, files, report):
        self.done.append("install")

    def reset(self):
        self.done.append("reset")


@pytest.fixture
def board(tmp_path, monkeypatch):
    board = FakeBoard(tmp_path)
    fake = Path(__file__).with_name("fake_esptool.py")
    monkeypatch.setattr(chip, "ESPTOOL", (sys.executable, "-S", str(fake), str(tmp_path)))
    monkeypatch.setattr(repl, "connect", board.connect)
    monkeypatch.setattr(steps, "open_port", nullcontext)
    monkeypatch.setattr(steps, "compile_firmware", dict)
    monkeypatch.setattr(steps, "greet", lambda port, timeout_s: board.done.append("greet"))
    monkeypatch.setattr(sys, "stdin", io.StringIO())
    return board


@pytest.mark.parametrize("written", [0, 5000], ids=["blank", "half written"])
def test_a_board_with_nothing_to_lose_is_written_without_a_question(board, written):
    board.put(0x1000, IMAGE[:written])
    assert board.flash() == 0
    assert board.at(0x1000, len(IMAGE)) == IMAGE
    assert (board.changes(), board.done) == (["write"], ["install", "reset", "greet"])


@pytest.mark.parametrize(("version", "changes"), [("1.29.0", []), ("1.25.0", ["write"]), (None, ["write"])])
def test_micropython_is_written_only_when_needed_and_games_are_kept(board, version, changes):
    board.put(0x1000, image_bytes(version) if version else b"an upgrade that was cut off")
    board.put(0x200000, LITTLEFS)
    board.files = ["boot.py", "main.py", "pyramid_device", "saves"]
    assert board.flash() == 0
    assert board.changes() == changes
    assert board.at(0x200000, len(LITTLEFS)) == LITTLEFS


def load_arduino_sketch(board):
    board.put(0x1000, b"\xe9 a sketch")


def load_micropython_script(board):
    board.put(0x1000, IMAGE)
    board.files = ["boot.py", "main.py"]


def load_corrupt_filesystem(board):
    """MicroPython cannot mount what other firmware left, and only ever says that it is corrupted."""
    board.put(0x1000, IMAGE)
    board.put(0x200000, b"left by other firmware")


@pytest.mark.parametrize("load", [load_arduino_sketch, load_micropython_script, load_corrupt_filesystem])
def test_other_firmware_is_erased_only_after_asking(board, load, monkeypatch, capsys):
    load(board)
    for answer in ("", "\n", "no\n"):
        monkeypatch.setattr(sys, "stdin", io.StringIO(answer))
        assert board.flash() == 1
        said = capsys.readouterr()
        assert "must be erased" in said.out and "--erase" in said.err
    assert (board.changes(), board.done) == ([], [])
    monkeypatch.setattr(sys, "stdin", io.StringIO("y\n"))
    assert board.flash() == 0
    assert board.changes() == ["erase", "write"]


def test_the_erase_flag_answers_the_question_and_nothing_more(board):
    load_arduino_sketch(board)
    assert board.flash("--erase") == 0
    assert board.flash("--erase") == 0
    assert board.changes() == ["erase", "write"]


@pytest.mark.parametrize(
    ("fault", "advice"),
    [
        ("Failed to connect to ESP32: Wrong boot\nmode detected (0x13)!", "BOOT button, tap EN"),
        ("This chip is ESP32-S3, not ESP32. Wrong chip argument?", "ESP32-S3, and the pyramid needs"),
        ("Could not open board, the port is busy or doesn't exist.", "serial monitor"),
        ("Failed to connect to ESP32: No serial data received.", "cable carries data"),
        ("The chip stopped responding.", "stopped responding"),
    ],
)
def test_each_failure_of_esptool_says_what_to_do(board, capsys, fault, advice):
    board.fail_with(fault)
    assert board.flash() == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert advice in line and not board.done


def test_a_failed_transfer_is_tried_again_slowly(board):
    board.fail_with("Packet content transfer stopped")
    assert board.flash() == 0
    assert (board.folder / "log").read_text().endswith("write-flash 460800\nwrite-flash 115200\n")


def test_micropython_on_another_chip_is_left_alone(board, capsys):
    board.put(0x1000, IMAGE)
    board.machine = "Generic ESP32S3 module with ESP32S3"
    assert board.flash() == 1
    assert "classic ESP32" in capsys.readouterr().err and not board.changes()


def test_offline_a_micropython_that_can_run_the_firmware_is_kept(board, monkeypatch, capsys):
    def offline(report):
        raise DeviceError("cannot download")

    monkeypatch.setattr(image, "download", offline)
    assert main(["flash", "--port", "board"]) == 1
    board.put(0x1000, image_bytes("1.27.0"))
    assert main(["flash", "--port", "board"]) == 0
    assert "Keeping MicroPython 1.27.0" in capsys.readouterr().out


def test_a_port_that_is_not_there_is_named(tmp_path, capsys):
    assert main(["flash", "--port", str(tmp_path / "ttyUSB9")]) == 1
    assert "ttyUSB9" in capsys.readouterr().err
