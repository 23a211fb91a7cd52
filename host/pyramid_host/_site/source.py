"""A file from "Save my games", in the place of a device for a sync."""

import hashlib
import io
import json
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from pyramid_device.storage import journal

from .._library.filing import SyncReport
from .._library.journals import UnreadableJournal, counter_of, decode
from .._library.library import Library
from .._library.sync import Progress, sync
from .._link.remote import Remote, State
from .._system.errors import InputError
from .browser import saved_file


def sync_file(path: Path, library: Library, everything: bool, progress: Progress | None) -> SyncReport:
    if path.is_char_device() or path.is_fifo():  # reading it might never end
        raise InputError(f"{path} is not a saved file; a port goes after --port")
    try:
        with path.open("rb") as file:
            data = file.read(saved_file.MOST_BYTES + 1)
        if len(data) > saved_file.MOST_BYTES:
            raise saved_file.Refused(f"is over the limit of {saved_file.MOST_BYTES:,} bytes")
        saved = saved_file.read(data.decode(json.detect_encoding(data), errors="replace"))
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    except saved_file.Refused as reason:
        raise InputError(f"{path} {reason}; nothing was changed") from None
    return sync(_Source(saved, library), saved.chip.hex(), library, everything, progress)


class _Source(Remote):
    """Answers what a sync asks, and has no connection."""

    def __init__(self, saved: saved_file.Saved, library: Library) -> None:
        self._saved = saved
        self._journals = saved.journals
        self._library = library

    def state(self) -> State:
        """Loading a file can lengthen any of a browser's games, so all count as recent."""
        recent = dict.fromkeys([*self._saved.going_on, *sorted(self._journals, reverse=True)])
        return State("site", counter_of(max(self._journals, default=0)) + 1, tuple(recent))

    def journal_numbers(self, wanted: range) -> list[int]:
        return [number for number in self._journals if number in wanted]

    def read(self, what: int | str, offset: int = 0) -> bytes | None:
        if isinstance(what, str):
            return self._saved.extras.get(what)
        data = self._journals.get(what)
        return data and self._beside_the_library(data)[offset:]

    def mark_synced(self, below: int, sizes: Mapping[int, int]) -> None:
        """A browser deletes no game."""

    def _beside_the_library(self, data: bytes) -> bytes:
        """A game that was carried to another browser may have gone on in both.

        The way that the library has first keeps the id. Another gets one made from where they part, so it
        gets the same one at every sync. A file that is merely older adds nothing.
        """
        with suppress(FileNotFoundError, UnreadableJournal):
            while True:
                game = decode(data)
                kept = (self._library.private / f"{game.id}.journal").read_bytes()
                if kept == data:
                    break
                entries = decode(kept).entries
                pairs = enumerate(zip(game.entries, entries, strict=False))
                parting = next((at for at, (ours, theirs) in pairs if ours != theirs), None)
                if parting is None:
                    return kept if len(entries) > len(game.entries) else data
                way = repr((game.id, game.entries[: parting + 1]))
                data = _with_salt(data, hashlib.sha256(way.encode()).digest()[:3])
        return data


def _with_salt(data: bytes, salt: bytes) -> bytes:
    file = io.BytesIO(data)
    header = journal.read_header(file)
    start = file.tell()
    end = start + journal.ENTRY_BYTES * len(list(journal.read_entries(file, header.crc)))
    rules: Any = SimpleNamespace(REVISION=header.revision, CELLS=header.cells)
    copy = bytearray(header.pack(rules, header.number, header.chip, salt))
    for at in range(start, end, journal.ENTRY_BYTES):
        body = data[at : at + journal.ENTRY_BYTES - 2]
        copy += body + journal.crc16(body, 0, len(body), int.from_bytes(copy[-2:])).to_bytes(2)
    return bytes(copy) + data[end:]
