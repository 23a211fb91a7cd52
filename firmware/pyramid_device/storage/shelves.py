"""Journals that can no longer change, sixteen to a file.

littlefs visits every file when it mounts and whenever it looks for free blocks. With a file for each
game, boots would slow down and a full device would stall for a second every few moves.
"""

import os
import struct

from pyramid_rules.compat import const

from . import journal, saves

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

SPAN = const(32)  # numbers; the even ones share one shelf, and the odd, dice-only ones another

_LABEL = const("<II")  # a journal's number and size, sealed
_LABEL_BYTES = const(10)


def shelf_path(number: int) -> str:
    return "%s/%06x" % (saves.SHELVES, number - number % SPAN + number % 2)


def label(number: int, size: int) -> bytes:
    return journal.seal(struct.pack(_LABEL, number, size))


def numbers_in(folder: str) -> list[int]:
    names = (entry[0] for entry in os.ilistdir(folder))
    return [int(name, 16) for name in names if len(name) == 6 and not name.strip("0123456789abcdef")]


def contents(number: int) -> "dict[int, tuple[int, int]]":
    """The offset and size of each journal on the shelf where this number belongs."""
    path = shelf_path(number)
    if not saves.exists(path):
        return {}
    with open(path, "rb") as shelf:
        found = {}
        for labelled, at, size in scan(shelf):
            each = labelled if shelf_path(labelled) == path else _journal_at(shelf, at)[0]
            if each and shelf_path(each) == path:
                found[each] = at, size
    return found


def locate(number: int) -> tuple[str, int, int]:
    """A journal's file, offset and size. Raises OSError if it is nowhere."""
    path = saves.journal_path(number)
    shelved = {} if saves.exists(path) else contents(number)
    if number in shelved:
        offset, size = shelved[number]
        return shelf_path(number), offset, size
    return path, 0, saves.size(path)


def stored_from(lowest: int, loose: "list[int] | None" = None) -> list[int]:
    """The first few journals' numbers from `lowest` up, in order. Listing the `loose` ones takes time."""
    loose = loose or numbers_in(saves.JOURNALS)
    for span in sorted({number // SPAN for number in loose + numbers_in(saves.SHELVES)}):
        if span >= lowest // SPAN:
            found = loose + list(contents(span * SPAN)) + list(contents(span * SPAN + 1))
            found = sorted({number for number in found if number >= lowest and number // SPAN == span})
            if found:
                return found
    return []


def counter_past_all(counter: int, loose: "list[int] | None" = None) -> int:
    """A power cut or a wrong state file can leave the counter at a journal, which must not be overwritten."""
    while found := stored_from(counter * 2, loose):
        counter = found[-1] // 2 + 1
    return counter


def scan(shelf: "Any") -> "Iterator[tuple[int, int, int]]":
    """Each journal's number, offset and size.

    A label is believed if another, or the end, follows its journal. Past damage, headers are sought.
    """
    end = shelf.seek(0, 2)
    at = 0
    here = _label_at(shelf, at)
    while at < end:
        after = at + _LABEL_BYTES + here[1] if here else end + 1
        following = _label_at(shelf, after) if after < end else None
        if here and (following or after == end):
            yield here[0], at + _LABEL_BYTES, here[1]
            at, here = after, following
            continue
        number, size = _journal_at(shelf, at)
        if size:
            yield number, at, size
        at += size or 1
        here = _label_at(shelf, at)


def _label_at(shelf: "Any", at: int) -> "tuple[int, ...] | None":
    shelf.seek(at)
    body = journal.unseal(shelf.read(_LABEL_BYTES))
    return struct.unpack(_LABEL, body) if len(body) == _LABEL_BYTES - 2 else None


def _journal_at(shelf: "Any", at: int) -> tuple[int, int]:
    shelf.seek(at)
    try:
        header = journal.read_header(shelf)
    except ValueError:
        return 0, 0
    header_bytes = shelf.tell() - at
    entry_bytes = sum(journal.ENTRY_BYTES for _ in journal.read_entries(shelf, header.crc))
    return header.number, header_bytes + entry_bytes
