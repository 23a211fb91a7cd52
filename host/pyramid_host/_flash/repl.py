"""Inspects a board and installs files through MicroPython's raw REPL, with mpremote."""

import ast
import hashlib
import io
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, redirect_stdout, suppress
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Any

from mpremote.transport import TransportError
from mpremote.transport_serial import SerialTransport

from .._link.bootloader import PROBE, InBootloader, is_bootloader
from .._system.errors import DeviceError
from .._system.firmware import BOARD_RECORD, PACKAGES
from .build import MAIN
from .report import Report

_RETRY_S = 1.0
_POLL_S = 0.1
_HASHING_TIMEOUT_S = 120
_READ_TIMEOUT_S = 10  # without it, mpremote waits for ever on a pty
_PROMPT = b"raw REPL; CTRL-B to exit"
_CORRUPTION_NOTICE = b"filesystem appears to be corrupted"
_MPY_FORMAT = 6 | 3 << 8 | 10 << 10  # version 6.3 with xtensawin code
_ENOSPC = 28
_NEW_RECORD = f"{BOARD_RECORD}.new"

_FACTS = """\
import os, sys
def _facts():
    about = sys.implementation
    mounted = os.statvfs('.')[2] > 0
    return sys.platform, about._machine, about.version[:3], getattr(about, '_mpy', 0), mounted, os.listdir()
"""

_RECORDED = f"""\
def _recorded():
    try:
        with open({BOARD_RECORD!r}, 'rb') as file:
            return file.read(40)
    except OSError:
        return None
"""

_DIGESTS = """\
import binascii, gc, hashlib, os
def _digests(path, found):
    try:
        is_folder = os.stat(path)[0] & 0x4000
    except OSError:
        return found
    if is_folder:
        found[path] = None
        for name in os.listdir(path):
            _digests(path + '/' + name, found)
    else:
        digest = hashlib.sha256()
        with open(path, 'rb') as file:
            while chunk := file.read(512):
                digest.update(chunk)
        found[path] = binascii.hexlify(digest.digest()[:8]).decode()
    return found
gc.collect()
"""


class CorruptFilesystem(Exception):
    """MicroPython is there, but cannot mount what the flash holds."""


@dataclass(frozen=True)
class Board:
    platform: str
    machine: str
    version: str
    runs_our_code: bool
    files: list[str]
    recorded: str | None  # which board an earlier flash was told that this is

    @property
    def is_classic_esp32(self) -> bool:
        return self.platform == "esp32" and self.machine.endswith("ESP32")

    @property
    def foreign_files(self) -> list[str]:
        """The files of another program. A board that has the pyramid's firmware counts as having none."""
        if any(package in self.files for package in PACKAGES):
            return []
        return sorted(set(self.files) - {"boot.py", "saves", BOARD_RECORD, _NEW_RECORD})

    @property
    def was_a_pyramid(self) -> bool:
        return any(name in self.files for name in (*PACKAGES, "saves"))


class Repl:
    """The board is never soft-reset: with a corrupt filesystem, that would hang it."""

    def __init__(self, transport: Any) -> None:
        self._transport = transport

    def inspect(self) -> Board:
        self._transport.exec(_FACTS)
        platform, machine, version, mpy, mounted, files = self._transport.eval("_facts()")
        if not mounted:
            raise CorruptFilesystem
        runs_our_code = mpy & 0xFFFF == _MPY_FORMAT
        return Board(platform, machine, ".".join(map(str, version)), runs_our_code, files, self._recorded())

    def install(self, files: Mapping[str, bytes], kind: str, report: Report) -> None:
        """Record the `kind` of board, make its code exactly `files`, and touch nothing else."""
        folders = {str(folder) for name in files for folder in PurePosixPath(name).parents[:-1]}
        wanted: dict[str, str | None] = dict.fromkeys(folders)
        wanted |= {name: hashlib.sha256(data).hexdigest()[:16] for name, data in files.items()}
        report.say("Comparing the board's files with the firmware")
        found = self._digests()
        is_recorded = self._recorded() == kind
        if found == wanted and is_recorded:
            report.say("The firmware is already up to date")
            return
        # main.py is removed first and written last, so that a mix of two versions or boards never runs.
        # Even an empty new folder would break the old version: `x/` is imported in preference to `x.mpy`.
        if MAIN in found:
            self._transport.fs_rmfile(MAIN)
        if not is_recorded:  # before any code, which without a record would pass for a DevKit's
            self._transport.fs_writefile(_NEW_RECORD, kind.encode())
            self._transport.exec(f"import os; os.rename({_NEW_RECORD!r}, {BOARD_RECORD!r})")
        # What changes goes too, since littlefs would need room for both the old and the new.
        stale = [name for name in found if name != MAIN and found[name] != wanted.get(name, "")]
        for name in sorted(stale, reverse=True):  # a folder's content before itself
            (self._transport.fs_rmfile if found[name] else self._transport.fs_rmdir)(name)
        for folder in sorted(folders - found.keys()):
            self._transport.fs_mkdir(folder)
        changed = [*(name for name in files if name != MAIN and found.get(name) != wanted[name]), MAIN]
        total = sum(len(files[name]) for name in changed)
        done = 0
        with report.bar("Installing the firmware") as show:
            for name in changed:
                self._transport.fs_writefile(name, files[name], chunk_size=512)
                done += len(files[name])
                show(done / total)
        report.say("Checking the files on the board")
        if self._digests() != wanted or self._recorded() != kind:
            self._transport.fs_rmfile(MAIN)
            raise DeviceError("a file arrived damaged; try another cable and run this again")

    def reset(self) -> None:
        self._transport.exec_raw_no_follow("import machine, time; time.sleep_ms(100); machine.reset()")

    def _recorded(self) -> str | None:
        self._transport.exec(_RECORDED)
        record = ast.literal_eval(self._transport.exec("print(_recorded())").decode())
        return None if record is None else record.decode(errors="replace")

    def _digests(self) -> dict[str, str | None]:
        self._transport.exec(_DIGESTS)
        found = {}
        for top in (*PACKAGES, MAIN):
            output, error = self._transport.exec_raw(
                f"print(_digests({top!r}, {{}}))", timeout=_HASHING_TIMEOUT_S
            )
            if error:
                raise TransportError(error.decode(errors="replace"))
            found.update(ast.literal_eval(output.decode()))
        return found


@contextmanager
def connect(port: str, timeout_s: float) -> Iterator[Repl | None]:
    """The board's REPL, or None if it has none. Opening the port may reboot it, so this keeps trying."""
    transport = None
    try:
        transport = SerialTransport(port)
        yield Repl(transport) if _enter_raw_repl(transport, timeout_s) else None
    except (TransportError, OSError) as error:
        if isinstance(error, OSError) and error.errno == _ENOSPC:
            raise DeviceError("the board's flash is full; delete files that are not the pyramid's") from None
        raise DeviceError(
            f"{port}: the board stopped answering ({error}); run this again to finish"
        ) from None
    finally:
        if transport is not None:
            with suppress(OSError):
                transport.close()
            transport.serial.close()


def _enter_raw_repl(transport: Any, timeout_s: float) -> bool:
    """Get a prompt before mpremote asks: it asks only once, and never gives up on endless output."""
    deadline = time.monotonic() + timeout_s
    transport.serial.timeout = _POLL_S
    received = probe = b""
    while _PROMPT not in received:
        if time.monotonic() > deadline:
            return False
        # Ctrl-C stops a program, and Ctrl-A asks for the raw REPL.
        transport.serial.write(probe + b"\r\x03\r\x01")
        probe = PROBE
        retry_at = time.monotonic() + _RETRY_S
        while time.monotonic() < retry_at and _PROMPT not in received:
            received += transport.serial.read(4096)
        if _CORRUPTION_NOTICE in received:
            raise CorruptFilesystem
        if is_bootloader(received):
            raise InBootloader(transport.device_name)
    transport.serial.timeout = _READ_TIMEOUT_S
    with redirect_stdout(io.StringIO()):  # mpremote prints what it got instead of a prompt
        transport.enter_raw_repl(soft_reset=False)
    return True
