"""Where the device keeps its files, apart from the code so that saving never slows an import."""

import errno
import os
import sys

from pyramid_rules.compat import const

from .journal import CRC_START, crc16, seal

FOLDER = "saves"
JOURNALS = "saves/games"
SHELVES = "saves/shelves"
STATE = "saves/state"
SETTINGS = "saves/settings"
ROSTER = "saves/roster"
SEATS = "saves/seats"  # of a set-up that was left: the game that it began from, then the lines
SYNCED = "saves/synced"
CRASH = "saves/crash"

NO_SPACE = const(28)  # the board's errno module has no name for it


def journal_path(number: int) -> str:
    return "%s/%06x" % (JOURNALS, number)


def exists(path: str) -> bool:
    try:
        os.stat(path)
    except OSError as error:
        if error.args[0] != errno.ENOENT:
            raise
        return False
    return True


def size(path: str) -> int:
    return os.stat(path)[6]


def read_sealed(path: str) -> bytes:
    """A small checksummed file's content, or nothing if it is missing or damaged."""
    try:
        with open(path, "rb") as file:
            body = file.read(max(size(path) - 2, 0))  # in one block, since a copy might find no room
            crc = file.read(2)
        return b"" if crc16(crc, 0, len(crc), crc16(body, 0, len(body), CRC_START)) else body
    except OSError:
        return b""


def write_sealed(path: str, body: bytes) -> None:
    """littlefs keeps the old content until the file is closed."""
    with open(path, "wb") as file:
        file.write(seal(body))


def write_if_room(path: str, body: bytes) -> None:
    """For a sealed file that only saves presses. If flash is full, the journal matters more."""
    try:
        if read_sealed(path) != body:
            write_sealed(path, body)
    except OSError:
        pass


def write_crash(error: BaseException) -> None:
    try:
        with open(CRASH, "w") as file:
            sys.print_exception(error, file)
    except Exception:  # the panel shows the error too, and play matters more than the report
        pass
