"""What the matrix says to the whole table, a word at a time, over the screen's own picture."""

from pyramid_rules.compat import const, once

from ..drivers.clock import ticks_add, ticks_diff, ticks_ms
from .lights import LABEL_ROW, MATRIX_WIDTH, OFF, PIP_FACES, SEAT_COLOURS
from .pixels import COLUMNS
from .text import Text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .lights import Lights

FIREWORKS = const(127)  # a word of this one character
_ROWS = const(12)  # room for ten players' gains
_SPACE = const(32)  # a byte below it is a colour
_LEAD_MS = const(1200)  # in which the table sees the move itself
_STILL_MS = const(800)
_SCROLL_MS = const(80)
_FIREWORK_FRAMES = const(16)
_BURST_FRAMES = const(8)


class Banner:
    @once
    def __init__(self) -> None:
        self.busy = False  # whether any words are waiting or showing
        self.showing = False
        self._text = Text(_ROWS)
        self._start = self._end = self._colour = self._x = self._steps = self._due = 0

    def say(self, colour: int, lead_ms: int = _LEAD_MS) -> Text:
        """Add to what is being said, or begin after `lead_ms`. Write the words straight after this."""
        if not self.busy:
            self.busy = True
            self._end = self._steps = 0
            self._due = ticks_add(ticks_ms(), lead_ms)
            self._text.clear()
            self._text.line(0, _ROWS)
        return self._text.char(_SPACE).char(colour)

    def hush(self) -> None:
        self.busy = self.showing = False

    def advance(self, now: int, lights: "Lights") -> bool:
        """Move on, if it is time. Returns whether it was."""
        if ticks_diff(now, self._due) < 0:
            return False
        wait_ms = _SCROLL_MS
        if self._steps:
            self._steps -= 1
            self._x -= 1
            if not self._steps:
                wait_ms = _STILL_MS // 2
        else:
            self.busy = self.showing = self._find_word()
            if self.busy:
                wait_ms = self._place_word(lights)
        self._due = ticks_add(now, wait_ms)
        return True

    def light(self, lights: "Lights") -> None:
        """The keys' labels stay, so that a quick player can play on."""
        lights.clear_matrix()
        if self._text.cells[self._start] == FIREWORKS:
            self._burst(lights)
        else:
            self._spell(lights, self._x, self._colour)

    def _find_word(self) -> bool:
        cells = self._text.cells
        at, stop = self._end, self._text.next_row() * COLUMNS
        while at < stop and cells[at] <= _SPACE:
            if cells[at] < _SPACE:
                self._colour = cells[at]
            at += 1
        self._start = at
        while at < stop and cells[at] > _SPACE:
            at += 1
            if at % COLUMNS == 0:  # wrapping leaves no space at a row's end
                break
        self._end = at
        return at > self._start

    def _place_word(self, lights: "Lights") -> int:
        """Centre a word that fits, and scroll any other. Returns how long its first frame stays."""
        if self._text.cells[self._start] == FIREWORKS:
            self._steps = _FIREWORK_FRAMES - 1
            return _SCROLL_MS
        spare = MATRIX_WIDTH + 1 - (self._spell(lights, MATRIX_WIDTH, OFF) - MATRIX_WIDTH)
        self._x = max(spare // 2, 0)
        self._steps = max(-spare, 0)
        return _STILL_MS // 2 if self._steps else _STILL_MS

    def _spell(self, lights: "Lights", x: int, colour: int) -> int:
        for at in range(self._start, self._end):
            x = lights.letter(x, self._text.cells[at], colour)
        return x

    def _burst(self, lights: "Lights") -> None:
        """Eight sparks fly apart, on the left and then on the right, and the pips flash until the end."""
        frame = _FIREWORK_FRAMES - 1 - self._steps
        reach = frame % _BURST_FRAMES
        centre = 5 if frame < _BURST_FRAMES else 10
        for spark in range(9):
            y = 3 + (spark // 3 - 1) * reach // 2
            if y < LABEL_ROW:
                lights.dot(centre + (spark % 3 - 1) * reach, y, SEAT_COLOURS[(spark + frame) % 8])
        for face in range(PIP_FACES):
            lights.face(face, 3 if (face + frame // 2) % 2 and self._steps else 0, self._colour)
