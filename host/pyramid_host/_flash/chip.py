"""Talks to the chip's bootloader through esptool, and turns its failures into advice."""

import re
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from .._errors import DeviceError
from .image import FILESYSTEM_OFFSET, OFFSET, Image
from .report import Report

ESPTOOL = (sys.executable, "-m", "esptool")
WRONG_CHIP = "the pyramid needs a classic ESP32 (a WROOM-32 DevKit)"

_FAST_BAUD = 460800
_SAFE_BAUD = 115200
_BOOT_BYTES = 0x8000  # the bootloader and the partition table
_BLOCK_BYTES = 4096
_ENTER_BOOTLOADER = "hold the board's BOOT button, tap EN, keep holding BOOT and run this again"
_ADVICE = (
    (r"Wrong boot mode", f"the board is in the wrong boot mode: {_ENTER_BOOTLOADER}"),
    (r"This chip is ([\w-]+)", rf"this chip is an \1, and {WRONG_CHIP}"),
    (r"Could not open", "the port is busy or gone: close any serial monitor, check the cable and try again"),
    (
        r"Failed to connect",
        f"no ESP32 answers: check the port and that the cable carries data, or {_ENTER_BOOTLOADER}",
    ),
)


class _TransferFailed(DeviceError):
    """The chip answered, but the transfer failed. A lower baud rate may work."""


def holds_other_firmware(port: str, image: Image) -> bool:
    """Judge a board with no REPL. False if it is blank, holds part of `image`, or has a littlefs."""
    superblocks = _read(port, FILESYSTEM_OFFSET, 2 * _BLOCK_BYTES)
    if any(superblocks[start + 8 : start + 16] == b"littlefs" for start in (0, _BLOCK_BYTES)):
        return False
    if superblocks.strip(b"\xff"):
        return True
    boot = _read(port, OFFSET, _BOOT_BYTES)
    return any(found not in (ours, 0xFF) for found, ours in zip(boot, image.data, strict=False))


def write(port: str, image: Image, report: Report, erase: bool) -> None:
    if erase:
        report.say("Erasing the flash")
        _run(port, "erase-flash")
    with report.bar(f"Writing MicroPython {image.version}") as show:
        _run(port, "write-flash", hex(OFFSET), str(image.path.resolve()), show=show)
        show(1)


def _read(port: str, offset: int, count: int) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "flash.bin")
        _run(port, "read-flash", hex(offset), hex(count), str(path))
        return path.read_bytes()


def _run(port: str, *arguments: str, show: Callable[[float], None] | None = None) -> None:
    try:
        _run_at(_FAST_BAUD, port, arguments, show)
    except _TransferFailed:
        _run_at(_SAFE_BAUD, port, arguments, show)


def _run_at(baud: int, port: str, arguments: tuple[str, ...], show: Callable[[float], None] | None) -> None:
    command = [*ESPTOOL, "--chip", "esp32", "--port", port, "--baud", str(baud), *arguments]
    lines = []
    with subprocess.Popen(
        command,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    ) as process:
        for line in process.stdout or ():
            lines.append(line)
            if show and (percent := re.search(r"([\d.]+) ?%", line)):
                show(float(percent[1]) / 100)
    if not process.returncode:
        return
    output = " ".join("".join(lines).split())  # esptool wraps its messages
    for pattern, advice in _ADVICE:
        if found := re.search(pattern, output):
            raise DeviceError(f"{port}: {found.expand(advice)}")
    cause = output.rpartition("error occurred:")[2].strip()[-200:]
    raise _TransferFailed(f"{port}: esptool failed ({cause}); try another cable or port and run this again")
