"""Where the device keeps its files, apart from the code so that saving never slows an import."""

from pyramid_rules.compat import const

from .journal import seal, unseal

FOLDER = "saves"
JOURNALS = "saves/games"
STATE = "saves/state"
SETTINGS = "saves/settings"
ROSTER = "saves/roster"
SYNCED = "saves/synced"
CRASH = "saves/crash"

# littlefs searches a directory in the order of its names, so they count down: the newest is found first.
LAST_NUMBER = const(0xFFFFFF)


def journal_path(number: int) -> str:
    return "%s/%06x" % (JOURNALS, LAST_NUMBER - number)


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
