"""What the rules' state forgets: who made the last few moves, and what the tiles paid in the last leg.

It plays the game again on rules of its own, so it is right after an undo, a menu or a power cut.
"""

from pyramid_rules.camel_up.rules import ROLL, Rules
from pyramid_rules.compat import const, once
from pyramid_rules.game import KIND_MASK

from ...ui.pixels import COLUMNS
from .telling import old_value, tell_move

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...storage.match import Match
    from ...ui.text import Text

_KEPT = const(8)  # a whole round at the fullest table
AFRESH = const(-1)


class History:
    @once
    def __init__(self, match: "Match") -> None:
        self._match = match
        self._rules = Rules()
        self.count = AFRESH  # of the moves followed
        self._notes = [0] * _KEPT  # for each move, its old value * 16 + its seat + 1
        self._tips = self._last_tips = 0  # three bits for each seat

    def follow(self) -> None:
        """Come one move nearer to the match."""
        match = self._match
        rules = self._rules
        if self.count == AFRESH:
            rules.start(match.level, match.seats, match.options)
            self._tips = 0
        else:
            move = match.move(self.count)
            self._notes[self.count % _KEPT] = old_value(rules, move) * 16 + rules.turn() + 1
            rules.apply(move)
            if rules.last_move() & KIND_MASK == ROLL and rules.tipped() >= 0:
                self._tips += 1 << 3 * rules.tipped()
            if rules.leg_over():
                self._last_tips = self._tips
                self._tips = 0
        self.count += 1

    def tips(self, seat: int) -> int:
        """The coins that a seat's tile earned in the last leg."""
        return self._last_tips >> 3 * seat & 7 if self.count == self._match.count else 0

    def draw(self, text: "Text", first: int) -> int:
        """Latest first, like a long page of `pages`."""
        match = self._match
        text.headline().put(b"Before that" if first else b"Latest moves first")
        row = 2
        for back in range(first, min(match.count, _KEPT) if self.count == match.count else 0):
            if row == 7:
                return back
            index = match.count - 1 - back
            note = self._notes[index % _KEPT]
            tell_move(text.line(row, 2), match.names, match.move(index), (note & 15) - 1, note >> 4)
            if text.next_row() > 7:
                text.line(row).clear(row)
                return back
            width = 1
            while text.cells[row * COLUMNS + width] != 32:
                width += 1
            text.invert(row, 0, width)  # the first word marks where each move begins
            row = text.next_row()
        return 0
