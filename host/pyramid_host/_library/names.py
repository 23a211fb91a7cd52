"""Players' names: whole in the library, and eight letters of ASCII on the panel."""

import re
import shlex
from collections.abc import Iterable, Sequence
from itertools import chain, count
from typing import NamedTuple

from pyramid_device.link.protocol import MOST_ROSTER_NAMES, MOST_SEALED_BYTES
from pyramid_device.storage.journal import DEFAULT_NAMES

from .._system.errors import InputError
from .._text.words import add_name, fold, shown

SEAT_NAMES = DEFAULT_NAMES.decode().split()
MOST_NAME_BYTES = 240  # ten of them fit a journal's header

_PANEL_WIDTH = 8
_UNNAMED = re.compile(f"({'|'.join(SEAT_NAMES)})[0-9]*")


class StoredName(NamedTuple):
    panel: str
    full: str


def is_unnamed(name: str) -> bool:
    """Whether this is one of the device's default names for a seat, such as FOX."""
    return _UNNAMED.fullmatch(name) is not None


def as_argument(name: str) -> str:
    """A name for a command that we suggest. Accents need no quotes, which not every shell would remove."""
    return name if name.isalnum() else shlex.quote(name)


def check_names(typed: Iterable[str]) -> list[str]:
    names: list[str] = []
    for name in typed:
        add_name(names, name.strip().replace("\t", " "))
    return names


def panel_names(names: Sequence[str], reserved: Iterable[str] = ()) -> list[str]:
    """Each name as the panel can show it, all different from each other and from `reserved`."""
    from anyascii import anyascii

    ascii_words = [re.findall(r"[A-Z0-9'.-]+", anyascii(name).upper()) or ["PLAYER"] for name in names]
    shortened = [_shortened(words) for words in ascii_words]
    taken = set(reserved)
    chosen = []
    for words, short in zip(ascii_words, shortened, strict=True):
        with_initial = f"{words[0][: _PANEL_WIDTH - 2]} {words[-1][0]}"
        first = with_initial if len(words) > 1 and shortened.count(short) > 1 else short
        numbered = (f"{first[: _PANEL_WIDTH - len(str(n))]}{n}" for n in count(2))
        chosen.append(next(each for each in chain([first], numbered) if each not in taken))
        taken.add(chosen[-1])
    return chosen


def _shortened(words: list[str]) -> str:
    whole = " ".join(words)
    if len(whole) > _PANEL_WIDTH and len(words[0]) >= 3:
        return words[0][:_PANEL_WIDTH]
    return whole[:_PANEL_WIDTH].strip()


def name_lines(names: Sequence[str], reserved: Iterable[str] = ()) -> list[bytes]:
    """Names as the device stores them, in its roster and in a journal's header."""
    for name in names:
        if len(name.encode()) > MOST_NAME_BYTES:
            raise InputError(f"the name '{shown(name)}...' is over the device's {MOST_NAME_BYTES} bytes")
    pairs = zip(panel_names(names, reserved), names, strict=True)
    return [f"{panel}\t{name.replace(chr(9), ' ')}".encode() for panel, name in pairs]


def read_name_lines(block: bytes) -> list[StoredName]:
    lines = (line.partition("\t") for line in block.decode(errors="replace").split("\n") if block)
    return [StoredName(panel, full or panel) for panel, _, full in lines]


def roster_block(typed: Sequence[str]) -> bytes:
    if len(typed) > MOST_ROSTER_NAMES:
        raise InputError(f"the roster holds {MOST_ROSTER_NAMES} names, not {len(typed)}")
    block = b"\n".join(name_lines(check_names(typed), reserved=SEAT_NAMES))
    if len(block) + 2 > MOST_SEALED_BYTES:
        raise InputError(f"together these names are over the roster's {MOST_SEALED_BYTES:,} bytes")
    return block


def unique_names(names: Sequence[str]) -> list[str]:
    """Make names fit for a record. A repeat gets a number, and a default name gets one before a person's."""
    usable = [
        name if _is_usable(name) else SEAT_NAMES[seat % len(SEAT_NAMES)] for seat, name in enumerate(names)
    ]
    taken: set[str] = set()
    for seat in sorted(range(len(usable)), key=lambda seat: is_unnamed(usable[seat])):
        numbered = (f"{usable[seat]}{number}" for number in count(2))
        usable[seat] = next(each for each in chain([usable[seat]], numbered) if fold(each) not in taken)
        taken.add(fold(usable[seat]))
    return usable


def _is_usable(name: str) -> bool:
    try:
        add_name([], name)
    except InputError:
        return False
    return True
