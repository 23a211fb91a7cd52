"""Writes what the keys do in the rows that a screen has left blank, as in `Capstone:roll  6:tile`."""

from pyramid_rules.compat import const

from ...ui.keys import LEFT, ROW_KEYS
from ...ui.legend import GROUP, KEYS, NO_NUMBER
from ...ui.pixels import COLUMNS, INVERSE
from ...ui.text import ROWS
from .render import written_end

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...ui.legend import Legend
    from ...ui.text import Text

_NAMES = const((b"<", b">", b"OK", b"Back", b"Capstone"))  # from Left
_ONE = const(49)
_widths = bytearray(KEYS)  # by place in the legend's order; 0 for a key that the text has named


def write_legend(text: "Text", legend: "Legend") -> None:
    count = legend.count
    for place in range(count):
        _widths[place] = _width(legend, legend.order[place], text.named)
    end = written_end(text.cells, ROWS * COLUMNS, 0xFF)
    blank_rows = ROWS - (end + COLUMNS - 1) // COLUMNS
    rows = place = 0
    while rows < blank_rows and (after := _row_end(place, count)) > place:
        rows += 1
        place = after
    place = 0
    for row in range(ROWS - rows, ROWS):
        place = _write_row(text.line(row), legend, place, _row_end(place, count))
    row = ROWS - 1 - blank_rows
    bar = row >= 0 and text.cells[row * COLUMNS] & INVERSE
    if bar or not blank_rows:  # what is left over may fit at the end of a bar, or of the bottom row
        used = written_end(text.cells, (row + 1) * COLUMNS, ~INVERSE) - row * COLUMNS
        for left in range(place, count):
            if 0 < _widths[left] < COLUMNS - used:
                _write(text.line(row).column(COLUMNS - _widths[left]), legend, left, b":")
                if bar:
                    text.invert(row)
                return


def _width(legend: "Legend", key: int, named: int) -> int:
    if key >= GROUP:
        key -= GROUP
        return len(legend.group_labels[key]) + (3 if key == LEFT else 4)
    if named >> key & 1:
        return 0
    label, number = legend.labels[key], legend.numbers[key]
    width = len(label) + (2 if key < ROW_KEYS else 1 + len(_NAMES[key - LEFT]))
    if number != NO_NUMBER:
        width += 1 + (label != b"") + (number < 0)
        while number := abs(number) // 10:
            width += 1
    return width


def _row_end(first: int, count: int) -> int:
    """The place after the last that fits on a row, or `first` if none is left to write."""
    after, room = first, COLUMNS
    for place in range(first, count):
        if _widths[place] > room:
            break
        if _widths[place]:
            room -= _widths[place] + 1
            after = place + 1
    return after


def _write_row(text: "Text", legend: "Legend", first: int, after: int) -> int:
    """The last of several stands against the right edge."""
    alone = True
    for place in range(first, after - 1):
        if _widths[place]:
            _write(text, legend, place, b":").char(32)
            alone = False
    width = _widths[after - 1]
    if not alone:
        text.column(COLUMNS - width)
    spaced = alone and width < COLUMNS and legend.order[after - 1] % GROUP >= ROW_KEYS
    _write(text, legend, after - 1, b": " if spaced else b":")
    return after


def _write(text: "Text", legend: "Legend", place: int, colon: bytes) -> "Text":
    key = legend.order[place] % GROUP
    if key < ROW_KEYS:
        text.char(_ONE + key)
    else:
        text.put(_NAMES[key - LEFT])
    if legend.order[place] >= GROUP:
        if key == LEFT:
            text.put(b">")
        else:
            text.put(b"-").char(_ONE + legend.group_ends[key])
        return text.put(colon).put(legend.group_labels[key])
    label = legend.labels[key]
    text.put(colon).put(label)
    if legend.numbers[key] != NO_NUMBER:
        text.put(b" " if label else b"").number(legend.numbers[key])
    return text
