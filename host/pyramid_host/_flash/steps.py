"""The steps of flashing. Each checks the board first, so a second run finishes an interrupted one."""

import sys
import time
from contextlib import suppress
from pathlib import Path

from .._link import find_port, greet
from .._link.bootloader import InBootloader
from .._link.connection import NotRunning
from .._link.ports import open_port
from .._system.errors import DeviceError
from .._system.firmware import BOARDS
from . import chip, image, repl
from .build import DEFAULT_BOARD, compile_firmware
from .image import Image
from .repl import Board, CorruptFilesystem
from .report import Report

FIRST_TIMEOUT_S = 5.0
BOOT_TIMEOUT_S = 30.0  # a new filesystem is formatted on the first boot

_CORRUPT = "The board says that its filesystem is corrupted, which is usual after other firmware."
_NEXT = {
    "devkit": "Press the capstone!",
    "cyd": "Follow its screen. To set the screen up again, hold BOOT just after plugging the board in.",
}


def flash(port: str | None, image_file: Path | None, may_erase: bool, kind: str | None) -> None:
    """`kind` is one of BOARDS. Without it the device's own record decides, or else the owner."""
    report = Report()
    own_image = image.from_file(image_file, report) if image_file else None
    _Flashing(find_port(port), own_image, may_erase, report).run(kind)


class _Flashing:
    def __init__(self, port: str, own_image: Image | None, may_erase: bool, report: Report) -> None:
        self.port = port
        self.image = own_image
        self.may_erase = may_erase
        self.report = report

    def run(self, kind: str | None) -> None:
        with open_port(self.port):  # mpremote would not say why a port does not open
            pass
        self.report.say(f"Looking at the board on {self.port}")
        try:
            board = self._prepare()
            if board.foreign_files:
                board = self._erase(f"The board holds other files: {', '.join(board.foreign_files[:8])}.")
        except CorruptFilesystem:
            board = self._erase(_CORRUPT)
        if not board.runs_our_code:
            raise DeviceError(f"MicroPython {board.version} cannot load this firmware; get {image.URL}")
        kind = kind or self._kind_of(board)
        self.report.say(f"Compiling the firmware for {BOARDS[kind]}")
        files = compile_firmware(kind)
        with repl.connect(self.port, BOOT_TIMEOUT_S) as session:
            if session is None:
                raise DeviceError(f"{self.port}: the board stopped answering; replug it and run this again")
            session.install(files, kind, self.report)
            session.reset()
        self._greet()
        self.report.say(f"The pyramid answers. {_NEXT[kind]}")
        for other in BOARDS:
            if other != kind and not (board.recorded or board.was_a_pyramid):
                self.report.say(f"If it is really {BOARDS[other]}, run 'make flash BOARD={other}'.")

    def _kind_of(self, board: Board) -> str:
        if board.recorded is None:  # releases that kept no record ran only on the DevKit
            if board.was_a_pyramid or not sys.stdin.isatty():
                return DEFAULT_BOARD
        elif (recorded := board.recorded.strip().lower()) in BOARDS:
            return recorded
        if sys.stdin.isatty() and (chosen := self.report.choose("Which board is this?", BOARDS)):
            return chosen
        raise DeviceError(f"the kind of board is unknown: add --board {' or --board '.join(BOARDS)}")

    def _prepare(self) -> Board:
        """Get MicroPython running, writing it only if need be."""
        try:
            board = self._inspect(FIRST_TIMEOUT_S)
        except InBootloader:
            self.report.say("The board is in its bootloader")
            return self._write(in_bootloader=True)
        if board is None:
            return self._write()
        if not board.is_classic_esp32:
            raise DeviceError(f"{self.port}: this board is a '{board.machine}', and {chip.WRONG_CHIP}")
        wanted = self.image.version if self.image else image.VERSION
        if board.foreign_files or board.version == wanted and board.runs_our_code:
            self.report.say(f"MicroPython {board.version} is already there")
            return board
        try:
            self._image()
        except DeviceError as error:
            if not board.runs_our_code:
                raise
            self.report.say(f"Keeping MicroPython {board.version}, which can run the firmware: {error}")
            return board
        return self._write(is_micropython=True)

    def _write(self, in_bootloader: bool = False, is_micropython: bool = False) -> Board:
        """Write MicroPython. Unless it was seen to run, the flash shows whether that needs an erase."""
        image = self._image()
        with chip.Bootloader(self.port, self.report, in_bootloader) as bootloader:
            erase = not is_micropython and bootloader.holds_other_firmware(image)
            if erase:
                self._agree_to_erase("The board holds other firmware.")
                bootloader.erase()
            bootloader.write(image)
        return self._await_micropython(erased=erase)

    def _erase(self, reason: str) -> Board:
        image = self._image()
        self._agree_to_erase(reason)
        with chip.Bootloader(self.port, self.report) as bootloader:
            bootloader.erase()
            bootloader.write(image)
        return self._await_micropython(erased=True)

    def _agree_to_erase(self, reason: str) -> None:
        self.report.say(f"{reason} Its whole flash must be erased once, and all that it holds will be lost.")
        if not (self.may_erase or self.report.ask("Erase it?")):
            raise DeviceError("nothing was erased; to go on, answer yes or run 'pyramid flash --erase'")

    def _await_micropython(self, erased: bool) -> Board:
        self.report.say(f"Waiting for MicroPython to start (up to {BOOT_TIMEOUT_S:.0f} s)")
        try:
            board = self._inspect_out_of_bootloader()
        except CorruptFilesystem:
            if not erased:
                raise
            raise DeviceError(
                "the board cannot make a filesystem; it needs a sound flash chip of 4 MB"
            ) from None
        if board is None:
            raise DeviceError(
                "MicroPython was written but does not start; replug the board and run this again"
            )
        return board

    def _inspect_out_of_bootloader(self) -> Board | None:
        with suppress(InBootloader):
            return self._inspect(BOOT_TIMEOUT_S)
        self.report.say(
            "The board is still in its bootloader. Let go of BOOT and tap EN or RST "
            f"(waiting {chip.BUTTON_TIMEOUT_S:.0f} s)"
        )
        deadline = time.monotonic() + chip.BUTTON_TIMEOUT_S
        while time.monotonic() < deadline:
            chip.restart(self.port)
            with suppress(InBootloader):
                return self._inspect(BOOT_TIMEOUT_S)
        raise DeviceError(
            "MicroPython was written, but the board stays in its bootloader: "
            "let go of BOOT, replug the board and run this again"
        )

    def _greet(self) -> None:
        self.report.say(f"Waiting for the pyramid to start (up to {BOOT_TIMEOUT_S:.0f} s)")
        try:
            greet(self.port, BOOT_TIMEOUT_S)
        except NotRunning:
            raise DeviceError(
                f"the firmware is installed, but its greeting has not come on {self.port}: "
                "replug the board, then check it with 'pyramid doctor'"
            ) from None

    def _inspect(self, timeout_s: float) -> Board | None:
        with repl.connect(self.port, timeout_s) as session:
            return session.inspect() if session else None

    def _image(self) -> Image:
        if self.image is None:
            self.image = image.download(self.report)
        return self.image
