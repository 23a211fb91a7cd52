"""The requests that a screen makes during play, and its copy of the journal that they keep in step."""

import io
import struct
from dataclasses import dataclass
from typing import NamedTuple

from pyramid_device.storage import journal
from pyramid_device.storage.journal import ENTRY_BYTES

POLL_S = 0.04
# A poll with no answer is repeated no sooner, so that a slap race's worth of them fits the input ring.
SILENCE_S = 1.2
CHUNK_BYTES = 72  # of a sync during play: a reply fits the FIFO, and a request leaves those polls their room

_HEAD = struct.Struct("<IIIHB")

FREE, IN_A_MENU, ON_A_PAGE = range(3)  # what the panel is showing; a half-made entry counts as a menu


class Mark(NamedTuple):
    """Where a journal ends. Even an undo adds an entry, so a game never comes back to a mark."""

    number: int
    entries: int
    crc: int


@dataclass(frozen=True)
class Copy:
    """The beginning of one of the device's journals, up to the end of an entry."""

    data: bytes
    mark: Mark

    @classmethod
    def of(cls, data: bytes, most_entries: int | None = None) -> "Copy | None":
        """As much as is sound, or None if the header is not."""
        file = io.BytesIO(data)
        try:
            header = journal.read_header(file)
        except ValueError:
            return None
        start = file.tell()
        stop = None if most_entries is None else start + most_entries * ENTRY_BYTES
        return cls(data[:start], Mark(header.number, 0, header.crc)).extended(data[start:stop])

    def extended(self, entries: bytes) -> "Copy":
        """With those of the entries that carry on its chain of CRCs."""
        number, count, crc = self.mark
        size = 0
        while size + ENTRY_BYTES <= len(entries) and not journal.crc16(
            entries, size, size + ENTRY_BYTES, crc
        ):
            size += ENTRY_BYTES
            crc = int.from_bytes(entries[size - 2 : size])
        return Copy(self.data + entries[:size], Mark(number, count + size // ENTRY_BYTES, crc))


def follow_words(copy: Copy | None) -> str:
    return f"follow {copy.mark.entries if copy else 0}"


class News(NamedTuple):
    """The reply to `follow`."""

    mark: Mark
    entries: bytes  # the next few
    quiet_s: float  # since a key was used, or a phone's move made
    panel: int


def read_news(payload: bytes) -> News:
    """Raises ValueError."""
    if len(payload) < _HEAD.size:
        raise ValueError
    *mark, tenths, panel = _HEAD.unpack_from(payload)
    return News(Mark(*mark), payload[_HEAD.size :], tenths / 10, panel)


def move_words(mark: Mark, move: int | None) -> str:
    """None asks for a roll."""
    return " ".join(str(word) for word in ("move", *mark, move) if word is not None)


def fix_words(mark: Mark, move: int) -> str:
    """For an action that only the host may send."""
    return " ".join(map(str, ("fix", *mark, move)))


def back_words(mark: Mark) -> str:
    """Closes any menu, page or half-made entry."""
    return " ".join(map(str, ("back", *mark)))


def undo_words(mark: Mark) -> str:
    return " ".join(map(str, ("undo", *mark)))
