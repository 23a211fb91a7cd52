"""What a table keeps for its next start: its port, its code, its paired TVs and its party.

The file holds the code and secret cards, so it is the user's alone, and apart from the library.
"""

import json
import os
import re
import secrets
from contextlib import suppress
from itertools import count
from pathlib import Path

import platformdirs
from filelock import BaseFileLock, FileLock, Timeout

from .._system.files import write_atomically
from .._table.party import Party
from .._text.phrases import error_message
from .serving import warn

_TOKEN = re.compile(r"[\w-]{22}", re.ASCII)


def _folder() -> Path:
    chosen = os.environ.get("PYRAMID_STATE")
    return (
        Path(chosen) if chosen else platformdirs.user_state_path("dice-pyramid", appauthor=False)
    ) / "tables"


class SavedTable:
    """A second command of the same name, while the first runs, is another table with a file of its own."""

    def __init__(self, name: str) -> None:
        self.port = 0
        self.address = ""  # on the LAN, as the host last chose it
        self.token = secrets.token_urlsafe(16)
        self.screens: list[str] = []  # a digest of each paired TV's cookie
        self.party = Party()
        self._path: Path | None = None
        self._lock: BaseFileLock | None = None
        self._written = ""
        self._failing = False
        try:
            self._path = self._claim(name)
            if self._path.exists() and (data := self._path.read_bytes()):
                self._load(data)
        except OSError as error:
            self._complain(error)
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            warn(f"{self._path} was damaged, so the code is new and players must take their seats again")
        self.party.on_change = self.save

    def _claim(self, name: str) -> Path:
        folder = _folder()
        folder.mkdir(parents=True, exist_ok=True)
        folder.chmod(0o700)
        numbers = count(1)
        while True:
            path = folder / f"{name}-{next(numbers)}.json"
            self._lock = FileLock(path.with_suffix(".lock"), thread_local=False)
            with suppress(Timeout):
                self._lock.acquire(timeout=0)
                return path

    def _load(self, data: bytes) -> None:
        saved = json.loads(data)
        port, token = saved["port"], saved["token"]
        if not (type(port) is int and 0 <= port < 1 << 16 and _TOKEN.fullmatch(token)):
            raise ValueError
        rest = str(saved["address"]), list(map(str, saved["screens"])), Party.from_json(saved["party"])
        self.port, self.token = port, token
        self.address, self.screens, self.party = rest

    def change_code(self) -> None:
        self.token, self.screens = secrets.token_urlsafe(16), []
        self.save()

    def save(self) -> None:
        """Play goes on if it fails."""
        kept = {"port": self.port, "address": self.address, "token": self.token, "screens": self.screens}
        text = json.dumps(kept | {"party": self.party.as_json()})
        if self._path is None or text == self._written:
            return
        try:
            self._path.touch(0o600)
            self._path.chmod(0o600)  # which the file that replaces it takes over
            write_atomically(self._path, text)
            self._written, self._failing = text, False
        except OSError as error:
            self._written = ""
            with suppress(OSError):  # or a freed seat, or an old code, would come back
                self._path.unlink()
            self._complain(error)

    def _complain(self, error: OSError) -> None:
        if not self._failing:
            warn(f"the seats and the code will not outlast a restart: {error_message(error)}")
        self._failing = True

    def close(self) -> None:
        if self._lock:
            self._lock.release()
