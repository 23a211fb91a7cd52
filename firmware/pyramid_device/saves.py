"""Where the device keeps its files, apart from the code so that saving never slows an import."""

import errno
import os

from .journal import seal, unseal

FOLDER = "saves"
JOURNALS = "saves/games"
SHELVES = "saves/shelves"
STATE = "saves/state"
SETTINGS = "saves/settings"
ROSTER = "saves/roster"
SYNCED = "saves/synced"
CRASH = "saves/crash"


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


def read_sealed(path: str) -> bytes:
    """A small checksummed file's content, or nothing if it is missing or damaged."""
    try:
        with open(path, "rb") as file:
            return unseal(file.read())
    except OSError:
        return b""


def write_sealed(path: str, body: bytes) -> None:
    """littlefs keeps the old content until the file is closed."""
    with open(path, "wb") as file:
        file.write(seal(body))
