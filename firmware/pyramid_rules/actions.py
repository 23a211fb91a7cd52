"""How a game describes its actions. Its `actions` module exports `ACTIONS`, one for every kind of move.

The rules never import these, since the device loads them only for a moment. Names are bytes, which
MicroPython does not intern. A range is the widest that the rules ever take; they still judge each move.
"""

from .compat import const
from .game import KIND_BITS

# Who may send an action.
PLAYER = const(0)  # the seat whose action it is, or the host for it
HOST = const(1)  # fixes, real dice and late riders
DICE = const(2)  # only the device's generator, when it is asked for a roll
KEYS = const(3)  # only the device itself, as for the slaps that its wired keys time

LAST_SEAT = const(-1)  # as an argument's `highest`


class Argument:
    """A number that a move holds, with `bias` added, from the bit `shift` up to the next argument."""

    def __init__(self, name: bytes, shift: int, lowest: int, highest: int, bias: int = 0) -> None:
        self.name = name
        self.shift = shift
        self.lowest = lowest
        self.highest = highest
        self.bias = bias

    def values(self, seats: int) -> range:
        return range(self.lowest, seats if self.highest == LAST_SEAT else self.highest + 1)


class Action:
    """`arguments` are in the order of their bits. `draft` says that the keys may be half way through one."""

    def __init__(self, kind: int, sender: int, *arguments: Argument, draft: bool = False) -> None:
        self.kind = kind
        self.sender = sender
        self.arguments = arguments
        self.draft = draft

    def move(self, *values: int) -> int:
        move = self.kind
        for index, argument in enumerate(self.arguments):
            move |= values[index] + argument.bias << argument.shift
        return move

    def values(self, move: int) -> list[int]:
        values: list[int] = []
        for argument in reversed(self.arguments):
            values.insert(0, (move >> argument.shift) - argument.bias)
            move &= (1 << argument.shift) - 1
        return values


SEAT = Argument(b"player", KIND_BITS, 0, LAST_SEAT)
PACKED = Argument(b"packed", KIND_BITS, 0, 0x1FFFFFF)  # fields that only the game's own code can fill
