"""A pyramid on a serial port."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from pyramid_device.storage.journal import unseal

from .._flash.names import in_full
from .._library import journals, names
from .._library.filing import SyncReport
from .._library.library import Library
from .._library.pushes import fingerprint, read_push
from .._library.restore import Restoration
from .._library.sync import Progress, sync
from .._link.connection import Connection
from .._link.ports import find_port, open_port
from .._link.remote import Greeting, Remote
from .._records.reader import parse_record
from .._records.record import Record
from .._system.errors import DeviceError, InputError
from .._text.textfile import read_text


@dataclass(frozen=True)
class Health:
    free_heap: int | None  # bytes, as are the next two; None from the simulator, which has no such heap
    free_flash: int
    total_flash: int
    crash: str | None  # the traceback of the last saved crash


@contextmanager
def connect(port: str | None = None) -> Iterator["Pyramid"]:
    """Open and greet the pyramid on a port or pyserial URL, or the only one plugged in."""
    name = find_port(port)
    with open_port(name) as opened:
        yield Pyramid(Connection(opened, name))


def read_pushable(path: str | os.PathLike[str]) -> tuple[Record, bytes]:
    """A record that the device can take, and its fingerprint."""
    text = read_text(Path(path))
    try:
        record, _ = parse_record(text)
        journals.check_pushable(record)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    return record, bytes.fromhex(fingerprint(record, read_push(record, text)))


class Pyramid:
    """Made by `connect`. If the device speaks another protocol, only `port` and `greeting` can be used."""

    def __init__(self, connection: Connection) -> None:
        self.port = connection.name
        self._unchecked_remote = Remote(connection)
        self.greeting: Greeting = self._unchecked_remote.hello()

    @property
    def _remote(self) -> Remote:
        if mismatch := self.greeting.mismatch():
            raise DeviceError(mismatch)
        return self._unchecked_remote

    def sync(
        self, library: Library, everything: bool = False, progress: Progress | None = None
    ) -> SyncReport:
        """Copy new and continued games. `everything` looks again at those that were finished long ago."""
        return sync(self._remote, self.greeting.device_id, library, everything, progress)

    def roster(self) -> dict[str, str]:
        """Each name in full, with the form in which the panel shows it."""
        block = unseal(self._remote.read("roster") or b"")
        return {name.full: name.panel for name in names.read_name_lines(block)}

    def set_roster(self, players: Sequence[str]) -> None:
        self._remote.write_sealed("roster", names.roster_block(players))

    def _sets(self) -> bytes:
        """The owner's sets of dice, as the device stores them."""
        return unseal(self._remote.read("sets") or b"")

    def _put_sets(self, block: bytes) -> None:
        self._remote.write_sealed("sets", block)

    def push(self, path: str | os.PathLike[str]) -> str:
        """Make a record the current game, and return its new id. The game under way is kept."""
        record, source = read_pushable(path)
        counter = self._remote.state().counter
        number, data = journals.encode(record, counter, bytes.fromhex(self.greeting.device_id), source)
        self._remote.write_journal(number, data)
        return journals.decode(data).id

    def _restoration(self, library: Library, source: str | None = None) -> Restoration:
        return Restoration(self._remote, self.greeting.device_id, library, source)

    def health(self) -> Health:
        memory = self._remote.health()
        crash = in_full((self._remote.read("crash") or b"").decode(errors="replace").strip())
        return Health(memory.free_heap or None, memory.free_flash, memory.total_flash, crash or None)

    def clear_crash(self) -> None:
        self._remote.clear_crash()
