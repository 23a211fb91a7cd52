"""Talks to the chip's bootloader through esptool, over one connection, and turns its failures into advice."""

import re
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from typing import Any, Self, TypeVar

from esptool import cmds
from esptool.loader import DEFAULT_TIMEOUT
from esptool.logger import TemplateLogger, log
from esptool.targets import ESP32ROM
from esptool.util import FatalError, flash_size_bytes

from .._link.ports import BAUD, open_port
from .._system.errors import DeviceError
from .image import FILESYSTEM_OFFSET, OFFSET, Image
from .report import Report

WRONG_CHIP = "the pyramid needs a classic ESP32 (a WROOM-32 DevKit, or the ESP32-2432S028R touch board)"
BUTTON_TIMEOUT_S = 30.0  # for the owner to read a line and find the button

_FAST_BAUD = 460800
_RESET_ATTEMPTS = 4  # esptool has that many ways to reset a board
_REPLUG_POLL_S = 0.2
_LEAST_FLASH_BYTES = 4 << 20
_BOOT_BYTES = 0x8000  # the bootloader and the partition table
_BLOCK_BYTES = 4096
_BUTTONS = "BOOT button, tap EN or RST (on a touch board both are on the back)"
_HOLD_BOOT = f"hold the board's {_BUTTONS}, and run this again with BOOT down until told to let go"
_DEAF = "the board is in its bootloader but does not answer there: let go of BOOT, replug it and try again"

# What esptool says, and what to tell the owner. A lower baud rate mends none of these.
_ADVICE = (
    (r"Wrong boot mode", f"the board is in the wrong boot mode: {_HOLD_BOOT}"),
    (r"Download mode successfully detected", _DEAF),
    (
        r"Failed to connect",
        f"no ESP32 answers: check the port and that the board is powered, or {_HOLD_BOOT}",
    ),
    (r"This chip is ([\w-]+)", rf"this chip is an \1, and {WRONG_CHIP}"),
    (
        r"Failed to write to target RAM",
        "the chip cannot load the flasher: on a Mac, a CH9102 bridge needs WCH's own driver, "
        "and then the port named wchusbserial; elsewhere, try another cable",
    ),
    (
        r"Secure Boot|security features|flash encryption",
        "this chip is locked to other firmware by secure boot or flash encryption; use another board",
    ),
)

_Result = TypeVar("_Result")


class _Log(TemplateLogger):  # type: ignore[misc]
    """Takes the place of esptool's printing, and passes on only its progress."""

    show: Callable[[float], None] | None = None

    def progress_bar(self, cur_iter: int, total_iters: int, **_: object) -> None:
        if self.show and total_iters:
            self.show(cur_iter / total_iters)

    def _ignore(self, *_: object, **__: object) -> None:
        pass

    print = note = warning = error = stage = set_verbosity = _ignore


_LOG = _Log()
log.set_verbosity("silent")  # one warning is bound to the first logger when esptool is imported
log.set_logger(_LOG)


class Bootloader:
    """Connects at first use, so that BOOT is needed only once, and restarts the board on leaving."""

    def __init__(self, port: str, report: Report, is_waiting: bool = False) -> None:
        """`is_waiting` says that the board is known to be in its bootloader already."""
        self._port = port
        self._report = report
        self._is_waiting = is_waiting
        self._baud = _FAST_BAUD
        self._connection = ExitStack()
        self._loader: Any = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        with self._connection:
            if self._loader:
                # If the reset does not work, the flasher stays, and has to hear the link's probe.
                with suppress(Exception):
                    self._loader.change_baud(BAUD)
                with suppress(Exception):
                    _reset(self._loader)

    def holds_other_firmware(self, image: Image) -> bool:
        """Judge a board with no REPL. False if it is blank, holds part of `image`, or has a littlefs."""
        superblocks = self._read(FILESYSTEM_OFFSET, 2 * _BLOCK_BYTES)
        if any(superblocks[start + 8 : start + 16] == b"littlefs" for start in (0, _BLOCK_BYTES)):
            return False
        if superblocks.strip(b"\xff"):
            return True
        boot = self._read(OFFSET, _BOOT_BYTES)
        return any(found not in (ours, 0xFF) for found, ours in zip(boot, image.data, strict=False))

    def erase(self) -> None:
        def erase(loader: Any) -> None:
            self._report.say("Erasing the flash, which can take a minute")
            cmds.erase_flash(loader)

        self._run(erase)

    def write(self, image: Image) -> None:
        def write(loader: Any) -> None:
            loader.WRITE_FLASH_ATTEMPTS = 1  # its own second try would neither slow down nor ask for BOOT
            with self._report.bar(f"Writing MicroPython {image.version}") as _LOG.show:
                try:
                    cmds.write_flash(loader, [(OFFSET, image.data)])
                finally:
                    _LOG.show = None

        self._run(write)

    def _read(self, offset: int, count: int) -> bytes:
        return self._run(lambda loader: bytes(cmds.read_flash(loader, offset, count)))

    def _run(self, work: Callable[[Any], _Result]) -> _Result:
        """Do the work, and if it fails, once more on a new and slower connection."""
        while True:
            try:
                if self._loader is None:
                    self._connect()
                return work(self._loader)
            except DeviceError:
                raise
            except Exception as error:  # a lost or noisy port makes esptool raise errors of many kinds
                if advice := _advice(error):
                    raise DeviceError(f"{self._port}: {advice}") from None
                cause = re.split(r"\.(?:\s|$)", str(error))[0]  # the rest is a link to esptool's manual
                self._loader = None
                if self._baud == BAUD:
                    raise DeviceError(
                        f"{self._port}: esptool failed ({cause}); "
                        "try another cable or port and run this again"
                    ) from None
                self._report.say(f"The transfer failed ({cause}); trying again more slowly")
                self._baud, self._is_waiting = BAUD, False

    def _connect(self) -> None:
        self._report.say("Connecting to the chip's bootloader")
        self._loader = self._enter()
        self._report.say("Connected. If you are holding BOOT, let go now")
        self._loader = cmds.run_stub(self._loader)
        self._loader.change_baud(self._baud)
        cmds.attach_flash(self._loader)
        size = cmds.detect_flash_size(self._loader)
        if size and flash_size_bytes(size) < _LEAST_FLASH_BYTES:
            raise DeviceError(f"{self._port}: this board has {size} of flash, and the pyramid needs 4MB")

    def _enter(self) -> Any:
        """The ROM's loader, with the owner's help if the board's own reset does not lead there."""
        if self._is_waiting:  # a faulty reset would undo what the owner did by hand
            with suppress(_NoBootloader):
                return self._knock("no-reset")
        try:
            return self._knock("default-reset")
        except _NoBootloader as error:
            if self._is_waiting:
                raise DeviceError(f"{self._port}: {_DEAF}") from None
            failure = error
        self._report.say(
            f"The board does not enter its bootloader by itself. Hold its {_BUTTONS}, "
            f"and keep BOOT down until told to let go (waiting {BUTTON_TIMEOUT_S:.0f} s)"
        )
        deadline = time.monotonic() + BUTTON_TIMEOUT_S
        while time.monotonic() < deadline:
            try:
                return self._knock("default-reset")
            except _NoBootloader as error:
                failure = error
            except (DeviceError, OSError):  # the port is gone while the board is replugged
                time.sleep(_REPLUG_POLL_S)
        raise failure

    def _knock(self, mode: str) -> Any:
        self._connection.close()  # esptool closes the port after a failure, so each try opens it anew
        opened = self._connection.enter_context(open_port(self._port))
        opened.timeout = DEFAULT_TIMEOUT  # esptool waits for the flasher to start with the port's own
        loader = ESP32ROM(opened)
        try:
            loader.connect(mode, _RESET_ATTEMPTS)
        except FatalError as error:
            advice = _advice(error) or _DEAF
            raise (DeviceError if WRONG_CHIP in advice else _NoBootloader)(
                f"{self._port}: {advice}"
            ) from None
        return loader


class _NoBootloader(DeviceError):
    """The bootloader did not answer, which the BOOT button may mend."""


def restart(port: str) -> None:
    """Pulse EN through the bridge, on a board and a port that have the lines for it."""
    with open_port(port) as opened, suppress(OSError, FatalError):
        _reset(ESP32ROM(opened))


def _reset(loader: Any) -> None:
    """esptool pulses only RTS, which does not reach EN while DTR is on, as it is on a port just opened."""
    loader._port.dtr = False
    loader.hard_reset()


def _advice(error: Exception) -> str | None:
    for pattern, advice in _ADVICE:
        if found := re.search(pattern, str(error)):
            return found.expand(advice)
    return None
