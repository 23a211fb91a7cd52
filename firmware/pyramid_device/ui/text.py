"""What the display should say: 8 rows of 21 characters, written without allocating.

Calls chain: `text.line(0).put(name).put(b" took ").number(5)`.
"""

from pyramid_rules.compat import const

from .pixels import COLUMNS, UPPER_HALF, copy, fill, highlight

ROWS = const(8)
HEADLINE_LETTERS = const(20)
SPAN_BITS = const(6)  # for a length, below where the words start
_SPACE = const(32)
_NONE = const(-1)


class Text:
    def __init__(self, rows: int = ROWS) -> None:
        self.cells = bytearray(rows * COLUMNS)
        self.clipped = 0  # characters that ever found no room; tests hold it at 0
        self.numbered = False  # whether the board's keys are known by their numbers
        self.named = 0  # a bit for each key that `key` has put before its meaning
        self.colour = 0  # the headline's, for a board that can show one
        self._at = self._row_end = self._end = 0
        self._headline = _NONE  # its first cell, until it is finished
        self.clear()

    def clear(self, row: int = 0) -> None:
        """Blank this row and all below it."""
        fill(self.cells, row * COLUMNS, len(self.cells), _SPACE)

    def line(self, row: int, rows: int = 1) -> "Text":
        """Write from the start of `row`. Given more rows, text wraps between words."""
        self._at = at = row * COLUMNS
        self._row_end = at + COLUMNS
        self._end = end = at + rows * COLUMNS
        if at < 0 or end > len(self.cells):
            raise IndexError
        return self

    def headline(self, row: int = 0, colour: int = 0) -> "Text":
        """A screen's one large line, over this row and the next. It takes 20 letters, or 10 wide ones."""
        self.colour = colour
        self.line(row + 1)
        self._headline = row * COLUMNS
        return self.line(row)

    def finish(self) -> None:
        """Give each half of the headline a row of its own, which says all that is needed to draw it."""
        at, self._headline = self._headline, _NONE
        if at != _NONE:
            cells = self.cells
            below = at + COLUMNS
            if cells[below - 1] & 0x7F != _SPACE or cells[below] & 0x7F != _SPACE:
                self.clipped += 1
            cells[below - 1] = cells[below - 1] & 0x80 | UPPER_HALF
            copy(cells, below, cells, at, below)
            cells[below + COLUMNS - 1] += 1

    def written(self) -> int:
        """The cell after what was just written."""
        return self._at

    def next_row(self) -> int:
        """The first row below what was just written."""
        return self._row_end // COLUMNS

    def column(self, column: int) -> "Text":
        self._at = self._row_end - COLUMNS + min(max(column, 0), COLUMNS)
        return self

    def put(self, words: "bytes | bytearray", span: int = 0) -> "Text":
        """`pyramid flash` joins a module's words into one object, and picks each out with a `span`."""
        start = span >> SPAN_BITS
        stop = start + (span & (1 << SPAN_BITS) - 1) if span else len(words)
        if self._at + stop - start <= self._row_end:
            self._at = copy(self.cells, self._at, words, start, stop)
            return self
        while start < stop:  # the character at each row's end decides how it wraps
            self.char(words[start])
            end = min(stop, start + 1 + self._row_end - self._at)
            self._at = copy(self.cells, self._at, words, start + 1, end)
            start = end
        return self

    def key(self, key: int) -> "Text":
        """What follows is this row key's meaning. A board whose keys have numbers writes it, as in `1:`."""
        self.named |= 1 << key
        return self.char(49 + key).char(58) if self.numbered else self

    def right(self, words: bytes) -> "Text":
        """Write against the right edge."""
        if self._at + len(words) > self._row_end:
            self.clipped += 1
        return self.column(COLUMNS - len(words)).put(words)

    def char(self, code: int) -> "Text":
        if self._at == self._row_end:
            if self._row_end == self._end:
                if code != _SPACE:
                    self.clipped += 1
                return self
            self._wrap(code != _SPACE)
            if code == _SPACE:
                return self
        self.cells[self._at] = code
        self._at += 1
        return self

    def number(self, value: int, width: int = 0, plus: bool = False) -> "Text":
        """Write a number, right-aligned in `width`. With `plus`, a gain shows its sign too."""
        if 0 <= value <= 9 and width <= 1 and not plus:  # most are, and a call is dear
            return self.char(48 + value)
        sign = 45 if value < 0 else 43 if plus and value else 0
        value = abs(value)
        place = 1
        width -= 2 if sign else 1
        while value // place > 9:
            place *= 10
            width -= 1
        if 0 < width <= self._row_end - self._at:
            fill(self.cells, self._at, self._at + width, _SPACE)
            self._at += width
        if sign:
            self.char(sign)
        while place:
            self.char(48 + value // place % 10)
            place //= 10
        return self

    def invert(self, row: int, column: int = 0, width: int = COLUMNS) -> None:
        """Show what is already written there dark on light."""
        start = row * COLUMNS + column
        if start < 0 or start + width > len(self.cells):
            raise IndexError
        highlight(self.cells, start, start + width)

    def _wrap(self, inside_word: bool) -> None:
        cells = self.cells
        end = start = self._row_end
        while inside_word and cells[start - 1] != _SPACE:
            start -= 1
            if start == end - COLUMNS:  # one word fills the row, so it has to break
                start = end
                break
        self._at = copy(cells, end, cells, start, end)
        fill(cells, start, end, _SPACE)
        self._row_end += COLUMNS
