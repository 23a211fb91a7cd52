"""`pyramid flash` from end to end: real esptool and mpremote against a DevKit on the loopback."""

import time
from contextlib import ExitStack
from dataclasses import replace
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from pyramid_host._flash import chip, image, repl, steps
from pyramid_host._flash.report import Report
from pyramid_host._link.remote import Remote
from pyramid_host._system.errors import DeviceError

from . import rom
from .boards import image_bytes, printing
from .devkit import FILESYSTEM_AT, HASTY, IMAGE_AT, UNWIRED, DevKit

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning:serial.rfc2217")

IMAGE = image_bytes("1.29.0")
GREETER = b"""\
import binascii, sys
print("started")
line = b""
while (byte := sys.stdin.buffer.read(1)) != b"\\x03":
    line += byte
    if byte == b"\\n":
        if line.startswith(b"#?") and b" hello " in line:
            greeting = binascii.b2a_base64(b"2 0.3.0 1.29.0 aabbcc").strip()
            body = b"#=" + line[2:].split()[0] + b" ok " + greeting + b" "
            print(body.decode() + "%08x" % binascii.crc32(body))
        line = b""
"""
FIRMWARE = {"main.py": GREETER, "pyramid_device/a.mpy": b"code"}
FLASHED = FIRMWARE | {"board": b"devkit"}
NEW_BOARD = FLASHED | {"boot.py": b""}
SAVES = {"saves/games/1": b"a game", "saves/settings": b"loud"}


@pytest.fixture
def plug_in(unix_micropython, tmp_path, monkeypatch):
    # These rest while lines settle and answers travel, which takes the mock no time.
    hurried = SimpleNamespace(time=time.time, sleep=lambda seconds: time.sleep(seconds / 25))
    for module in ("serial.rfc2217", "esptool.loader", "esp_pylib.serial_reset"):
        monkeypatch.setattr(f"{module}.time", hurried)
    monkeypatch.setattr(repl, "_RETRY_S", 0.2)
    monkeypatch.setattr(repl, "_POLL_S", 0.02)
    monkeypatch.setattr(chip, "_RESET_ATTEMPTS", 1)
    monkeypatch.setattr("pyramid_host._link.connection._FIRST_SILENCE_S", 0.2)
    with ExitStack() as stack:
        yield lambda **options: stack.enter_context(
            DevKit(unix_micropython, tmp_path, **options).on_the_desk()
        )


@pytest.fixture
def board(plug_in):
    return plug_in()


@pytest.fixture
def flash(cli, tmp_path, monkeypatch):
    """Switches the board on and runs the command. `on` says what the owner does on reading some words."""
    (tmp_path / "image.bin").write_bytes(IMAGE)
    monkeypatch.setattr(steps, "compile_firmware", lambda kind: FIRMWARE)
    say = Report.say

    def run(board, *options, typed="", on=(), image=("--image", "image.bin")):
        def say_to_the_owner(report, line):
            say(report, line)
            for words, action in dict(on).items():
                if words in line:
                    action()

        monkeypatch.setattr(Report, "say", say_to_the_owner)
        if not board.loader:
            board.tap_en()
        monkeypatch.setattr(steps, "FIRST_TIMEOUT_S", 20 if board.version or board.loader else 0.1)
        status, out, err = cli("flash", "--port", board.port, *image, *options, typed=typed)
        assert len(err.splitlines()) == (status != 0), err
        return SimpleNamespace(status=status, out=out, err=err)

    return run


def hold_boot(board):
    board.boot_is_down = True
    board.tap_en()


def let_go(board):
    board.boot_is_down = False


def assert_in_order(text, *phrases):
    for phrase in phrases:
        assert phrase in text, phrase
        text = text.partition(phrase)[2]


@pytest.mark.parametrize("written", [0, 5000], ids=["blank", "half written"])
def test_a_board_with_nothing_to_lose_is_written_without_a_question(board, flash, written):
    board.put(IMAGE_AT, IMAGE[:written])
    done = flash(board)
    assert (done.status, board.version, board.files()) == (0, "1.29.0", NEW_BOARD)
    assert (board.flash.changes, board.loader_entries) == (["write"], 1)
    waits = ["Looking", "Connecting", "Writing", "Waiting for MicroPython", "Compiling", "Comparing"]
    assert_in_order(done.out, *waits, "Installing", "Checking", "Waiting for the pyramid", "answers")


@pytest.mark.parametrize(("version", "changes"), [("1.29.0", []), ("1.25.0", ["write"]), (None, ["write"])])
def test_micropython_is_written_only_when_needed_and_games_are_kept(board, flash, version, changes):
    board.put(IMAGE_AT, image_bytes(version) if version else b"an upgrade that was cut off")
    board.put_files(SAVES | {"main.py": GREETER, "pyramid_device/old.mpy": b"old"})
    assert flash(board, "--erase").status == 0
    assert (board.flash.changes, board.version, board.files()) == (changes, "1.29.0", SAVES | FLASHED)


def load_arduino_sketch(board):
    board.put(IMAGE_AT, b"\xe9 a sketch")


def load_micropython_script(board):
    board.put(IMAGE_AT, IMAGE)
    board.put_files({"main.py": b"print('weather')"})


def load_corrupt_filesystem(board):
    """MicroPython cannot mount what other firmware left, and only ever says that it is corrupted."""
    board.put(IMAGE_AT, IMAGE)
    board.put(FILESYSTEM_AT, b"left by other firmware")


@pytest.mark.parametrize(
    ("load", "refusal", "consent"),
    [
        (load_arduino_sketch, "", "y\n"),
        (load_micropython_script, "\n", "YES\n"),
        (load_corrupt_filesystem, "no\n", "y\n"),
    ],
)
def test_other_firmware_is_erased_only_after_asking(board, flash, load, refusal, consent):
    load(board)
    before = board.flash.cells[:]
    done = flash(board, typed=refusal)
    assert done.status == 1 and "must be erased" in done.out and "--erase" in done.err
    assert board.flash.cells[:] == before and not board.loader  # its own firmware runs again
    board.loader_entries = 0
    assert flash(board, typed=consent).status == 0
    assert (board.flash.changes, board.loader_entries, board.files()) == (["erase", "write"], 1, NEW_BOARD)


@pytest.mark.parametrize("wiring", [HASTY, UNWIRED])
def test_a_board_whose_reset_fails_needs_boot_held_once(board, flash, wiring):
    load_arduino_sketch(board)
    board.wiring = wiring
    owner = {
        "Hold its BOOT": lambda: hold_boot(board),
        "let go now": lambda: let_go(board),
        "still in its bootloader": board.tap_en,
    }
    done = flash(board, "--erase", on=owner)
    assert (done.status, board.flash.changes, board.files()) == (0, ["erase", "write"], NEW_BOARD)
    assert done.out.count("Hold its BOOT") == 1
    assert_in_order(done.out, "Hold its BOOT", "let go now", "Erasing", "Writing")
    assert ("still in its bootloader" in done.out) == (wiring == UNWIRED)


def test_a_board_put_in_its_bootloader_by_hand_is_not_reset_out_of_it(board, flash):
    board.wiring = HASTY
    board.put_files(SAVES)
    hold_boot(board)
    let_go(board)
    done = flash(board)
    assert (done.status, board.loader_entries, board.files()) == (0, 1, SAVES | FLASHED)
    assert "in its bootloader" in done.out and "Hold its BOOT" not in done.out


def test_a_board_found_in_its_bootloader_is_restarted_on_leaving(board):
    hold_boot(board)
    let_go(board)
    with chip.Bootloader(board.port, Mock(), is_waiting=True) as bootloader:
        bootloader.erase()
        assert board.loader and board.loader_entries == 1
    assert board.loader is None


def test_letting_go_of_boot_late_is_enough(board, flash):
    hold_boot(board)
    done = flash(board, on={"still in its bootloader": lambda: let_go(board)})
    assert (done.status, board.files()) == (0, NEW_BOARD)


def test_every_command_says_that_a_board_stays_in_its_bootloader(board, flash, cli, monkeypatch):
    monkeypatch.setattr(chip, "BUTTON_TIMEOUT_S", 0.1)
    monkeypatch.setattr(Remote.hello, "__defaults__", (0.1,))
    hold_boot(board)
    done = flash(board)
    assert (done.status, board.version) == (1, "1.29.0")
    complaints = [done.err]
    for command in ("sync", "doctor"):  # long after the ROM announced itself
        status, _, err = cli(command, "--port", board.port)
        assert status == 1
        complaints.append(err)
    for line in complaints:
        assert "in its bootloader: let go of" in line and "replug" in line and "cable" not in line


@pytest.mark.parametrize(
    "heard",
    [b"waiting for download\r\n", rom.slip(b"\1\x08\4\0\1\0\0\0\0\0\0\0") * 100],
    ids=["deaf", "answers only SYNC"],
)
def test_a_bootloader_that_will_not_talk_is_not_blamed_on_the_cable(cli, tmp_path, monkeypatch, heard):
    monkeypatch.setattr(chip, "_RESET_ATTEMPTS", 1)
    (tmp_path / "image.bin").write_bytes(IMAGE)
    with printing(heard) as port:
        status, _, err = cli("flash", "--port", port, "--image", "image.bin")
    (line,) = err.splitlines()
    assert status == 1 and "in its bootloader" in line and "cable" not in line


@pytest.mark.parametrize(
    ("fault", "advice"),
    [
        ({"wiring": HASTY}, "wrong boot mode: hold the board's BOOT button"),
        ({"wiring": UNWIRED}, "no ESP32 answers"),
        ({"rom_options": {"chip_id": 9}}, "ESP32-S3, and the pyramid needs"),
        ({"rom_options": {"fuses": rom.SECURE_BOOT_FUSE}}, "locked"),
        ({"damages_from_baud": rom.BOOT_BAUD}, "CH9102 bridge needs WCH's own driver"),
    ],
    ids=["BOOT never held", "no answer", "another chip", "secure boot", "long packets damaged"],
)
def test_each_failure_of_esptool_says_what_to_do(board, flash, monkeypatch, fault, advice):
    monkeypatch.setattr(chip, "BUTTON_TIMEOUT_S", 0)
    vars(board).update(fault)
    done = flash(board)
    assert done.status == 1 and advice in done.err and not board.flash.changes


def test_a_flash_chip_that_is_too_small_is_left_alone(plug_in, flash):
    board = plug_in(flash_bytes=2 << 20)
    assert "has 2MB of flash" in flash(board).err and not board.flash.changes


def test_a_failed_transfer_is_tried_again_slowly_without_asking_or_erasing_again(board, flash):
    load_arduino_sketch(board)
    board.damages_from_baud = 460800
    done = flash(board, typed="y\n")
    assert (done.status, board.flash.changes, board.files()) == (0, ["erase", "write", "write"], NEW_BOARD)
    assert "more slowly" in done.out


def test_an_image_that_does_not_read_back_is_an_error(board, flash):
    board.flash.worn_at = IMAGE_AT + 100
    done = flash(board)
    assert done.status == 1 and "MD5" in done.err


def test_a_cable_pulled_in_mid_write_loses_nothing_and_another_run_finishes(board, flash, monkeypatch):
    board.put_files(SAVES)
    program = board.flash.program
    with monkeypatch.context() as patch:
        patch.setattr(board.flash, "program", lambda at, data: (program(at, data[:3000]), board.unplug()))
        done = flash(board)
    assert done.status == 1 and not board.version
    board.plug_in()
    assert (flash(board).status, board.files()) == (0, SAVES | FLASHED)


def test_a_late_greeting_does_not_send_the_owner_back_to_flash(board, flash, monkeypatch):
    monkeypatch.setattr(steps, "compile_firmware", lambda kind: {"main.py": b"import time; time.sleep(60)"})
    board.put(IMAGE_AT, IMAGE)
    done = flash(board, on={"Checking": lambda: monkeypatch.setattr(steps, "BOOT_TIMEOUT_S", 0.1)})
    assert done.status == 1 and "is installed, but its greeting" in done.err and "flash" not in done.err


def test_micropython_on_another_chip_is_left_alone(board, flash, monkeypatch):
    inspect = repl.Repl.inspect
    monkeypatch.setattr(repl.Repl, "inspect", lambda session: replace(inspect(session), machine="ESP32S3"))
    board.put(IMAGE_AT, IMAGE)
    assert "classic ESP32" in flash(board).err and not board.flash.changes


def test_offline_a_micropython_that_can_run_the_firmware_is_kept(board, flash, monkeypatch):
    def offline(report):
        raise DeviceError("cannot download")

    monkeypatch.setattr(image, "download", offline)
    assert "cannot download" in flash(board, image=()).err
    board.put(IMAGE_AT, image_bytes("1.27.0"))
    done = flash(board, image=())
    assert done.status == 0 and "Keeping MicroPython 1.27.0" in done.out
