"""What a record says of the push that made it. It says so in comments, which released versions skip."""

import hashlib
import re
from collections.abc import Sequence
from itertools import takewhile
from operator import eq
from typing import NamedTuple

from .._records.header import read_pushed_moves
from .._records.record import Record

FINGERPRINT_BYTES = 12

_SOURCE = "# pushed from the game with the fingerprint:"
_UNDONE = "# pushed moves that were undone since:"
_RESTORED = "# restored from that game, whose place it takes"
_SOURCE_LINE = re.compile(rf"^{_SOURCE} ([0-9a-f]{{{2 * FINGERPRINT_BYTES}}})$", re.MULTILINE)
_UNDONE_LINE = re.compile(rf"^{_UNDONE} ([0-9]{{1,9}})$", re.MULTILINE)


class Push(NamedTuple):
    moves: int  # how many the pushed record had
    undone: int = 0  # how many of those, from the last back, no longer stand
    source: str | None = None  # that record's fingerprint; released versions did not send it
    restored: bool = False  # whether it is that very game, however far apart the two have gone

    @property
    def standing(self) -> int:
        return max(self.moves - self.undone, 0)

    def comments(self) -> list[str]:
        """Those that follow the header's own count of the moves."""
        return [
            f"{words} {value}" for words, value in ((_SOURCE, self.source), (_UNDONE, self.undone)) if value
        ] + [_RESTORED] * self.restored

    def is_untouched(self, move_count: int) -> bool:
        """Whether a record with this many moves is still just as it was pushed."""
        return not self.undone and move_count == self.moves


def read_push(record: Record, text: str) -> Push | None:
    if record.pushed_moves is None:
        return None
    undone, source = _UNDONE_LINE.search(text), _SOURCE_LINE.search(text)
    return Push(
        record.pushed_moves, int(undone[1]) if undone else 0, source[1] if source else None, _RESTORED in text
    )


def without_push(text: str) -> str:
    """Versions have written these comments differently, so a difference in them is no edit."""
    lines = text.split("\n")
    return "\n".join(
        line
        for line in lines
        if not line.startswith((_SOURCE, _UNDONE, _RESTORED)) and read_pushed_moves(line) is None
    )


def shared_moves(one: Sequence[int], other: Sequence[int]) -> int:
    """How many moves two games have in common before they part."""
    return sum(takewhile(bool, map(eq, one, other)))


def fingerprint(record: Record, push: Push | None) -> str:
    """Identifies a game whatever its names and dates. It cannot change: BG Stats' uuids come from it."""
    if push and push.source and push.is_untouched(len(record.moves)):
        return push.source
    identity = ascii(record.id or (record.game, record.seats, record.moves))
    return hashlib.blake2b(identity.encode(), digest_size=FINGERPRINT_BYTES).hexdigest()
