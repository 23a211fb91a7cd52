"""The counts that the panel and the phones ask about before they take them."""

from ..compat import const
from ..game import KIND_MASK
from . import rules as core

DECK_CARDS = const(128)  # S1
DECK_SASQUATCHES = const(8)


def doubt(rules: core.Rules, move: int) -> bytes:
    """Why a count is unlikely, or nothing. The rules take it all the same, since decks differ."""
    verb = move & KIND_MASK & ~core.FIX
    if not core.number_of(move):  # perhaps the second half of a double tap
        return b"None at all?" if verb == core.SETS else b"An empty hand, but not out first?"
    cards = sasquatches = 0
    for seat in range(rules.seats()):
        for each in range(core.SETS, core.HAND + 1):
            this = each == verb and seat == core.seat_of(move)
            counted = core.number_of(move) if this else max(rules.counted(each, seat), 0)
            cards += core.count_of(counted) * (core.SET_SIZE if each == core.SETS else 1)
            sasquatches += core.sasquatches_of(counted)
    if cards > DECK_CARDS:
        return b"That makes more cards than a deck has."
    return b"That makes over 8 Sasquatches in all." if sasquatches > DECK_SASQUATCHES else b""
