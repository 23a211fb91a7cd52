"""What each key does now, as a screen states it. The board lays it out, as words or as buttons."""

from pyramid_rules.compat import const, once

from .keys import LEFT, RIGHT
from .lights import DIM, OFF, SAND
from .pixels import fill

NO_NUMBER = const(-0x8000)
GROUP = const(32)  # in `order`, plus the group's first key

# A list's entries beyond the row's keys. A board that draws no buttons reaches them by the arrows.
UNNUMBERED = const(14)  # plus the entry's place on its page
NEXT_PAGE = const(26)
KEYS = const(27)


class Legend:
    """Labels are in lower case but for names, and short: about ten letters, or nineteen in a list."""

    @once
    def __init__(self) -> None:
        self.labels = [b""] * KEYS
        self.numbers = [0] * KEYS  # each follows its label
        self.colours = bytearray(KEYS)
        self.order = bytearray(KEYS)  # the first `count` are what was offered, the most useful first
        self.group_labels = [b""] * UNNUMBERED  # by first key
        self.group_ends = bytearray(UNNUMBERED)
        self.offered = self.grouped = 0  # a bit for each key
        self.count = 0
        self.needed = KEYS  # how many of the first are worth a line of words
        self.listed = 0  # how many of the first are the entries of a list
        self.list_row = 0  # of the text, below which the list stands
        self.chosen = -1  # the place of the entry that OK would pick
        self.undoes = False  # whether holding Back does

    def clear(self) -> None:
        fill(self.colours, 0, KEYS, OFF)
        self.offered = self.grouped = self.count = self.listed = 0
        self.needed = KEYS

    def offer(self, key: int, label: bytes, colour: int = SAND | DIM, number: int = NO_NUMBER) -> None:
        self.labels[key] = label
        self.numbers[key] = number
        self.colours[key] = colour
        self.offered |= 1 << key
        if not self.grouped >> key & 1:
            self.order[self.count] = key
            self.count += 1

    def enough(self) -> None:
        """Keys offered from here on are explained elsewhere, so only a board with buttons shows them."""
        self.needed = min(self.needed, self.count)

    def tint(self, key: int, colour: int) -> None:
        """Show whose or what a key is while it is not on offer, on a board whose keys are always there."""
        self.colours[key] = colour

    def group(self, first: int, last: int, label: bytes) -> None:
        """One label for a run of keys, on a board that has no room for each one's own. Offer them next."""
        self.group_labels[first] = label
        self.group_ends[first] = last
        self.grouped |= (2 << last) - (1 << first)
        self.order[self.count] = GROUP + first
        self.count += 1

    def arrows(self, label: bytes) -> None:
        """Left and Right go either way through the same thing."""
        self.group(LEFT, RIGHT, label)
        self.offer(LEFT, label)
        self.offer(RIGHT, label)
