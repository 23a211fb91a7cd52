"""Writes what the keys do in the rows that a screen has left blank, as in `Capstone:roll  6:tile`."""

from pyramid_rules.compat import const

from ...ui.keys import LEFT, OK, RIGHT, ROW_KEYS
from ...ui.legend import GROUP, KEYS, NO_NUMBER
from ...ui.pixels import COLUMNS, INVERSE
from ...ui.text import ROWS
from .render import written_end

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...ui.legend import Legend
    from ...ui.text import Text

_NAMES = const((b"OK", b"Back", b"Capstone"))  # from OK
_ONE = const(49)
_widths = bytearray(KEYS)  # by place in the legend's order; 0 for a key that the text has named


def write_legend(text: "Text", legend: "Legend") -> None:
    count = min(legend.count, legend.needed)
    for place in range(count):
        _widths[place] = _width(legend, legend.order[place], text.named)
    blank_rows = ROWS - (written_end(text.cells, ROWS * COLUMNS, 0xFF) + COLUMNS - 1) // COLUMNS
    last = ROWS - 1 - blank_rows
    if not blank_rows or last >= 0 and text.cells[last * COLUMNS] & INVERSE:
        _write_at_end(text, legend, count, last)
    rows = place = 0
    while rows < blank_rows and (after := _row_end(place, count)) > place:
        rows += 1
        place = after
    place = 0
    for row in range(ROWS - rows, ROWS):
        place = _write_row(text.line(row), legend, place, _row_end(place, count))


def _write_at_end(text: "Text", legend: "Legend", count: int, row: int) -> None:
    """The end of the bottom row takes the first key that fits, and that of a higher bar only the arrows."""
    room = (row + 1) * COLUMNS - written_end(text.cells, (row + 1) * COLUMNS, ~INVERSE)
    for place in range(count):
        width = _widths[place]
        if 0 < width < room and (row == ROWS - 1 or legend.order[place] in (RIGHT, GROUP + LEFT)):
            _write(text.line(row).column(COLUMNS - width), legend, place, b":")
            _widths[place] = 0
            if text.cells[row * COLUMNS] & INVERSE:
                text.invert(row)
            return


def _width(legend: "Legend", key: int, named: int) -> int:
    if key >= GROUP:
        key -= GROUP
        return len(legend.group_labels[key]) + (2 if key == LEFT else 4)
    if named >> key & 1:
        return 0
    label, number = legend.labels[key], legend.numbers[key]
    width = len(label) + (2 if key < ROW_KEYS else 1 if key < OK else 1 + len(_NAMES[key - OK]))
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
    """The second of two stands against the right edge."""
    before = 0
    for place in range(first, after - 1):
        if _widths[place]:
            _write(text, legend, place, b":").char(32)
            before += 1
    width = _widths[after - 1]
    if before == 1:
        text.column(COLUMNS - width)
    spaced = not before and width < COLUMNS and legend.order[after - 1] % GROUP >= OK
    _write(text, legend, after - 1, b": " if spaced else b":")
    return after


def _write(text: "Text", legend: "Legend", place: int, colon: bytes) -> "Text":
    key = legend.order[place]
    if key == GROUP + LEFT:
        return text.put(b"<>").put(legend.group_labels[LEFT])
    if key >= GROUP:
        key -= GROUP
        text.char(_ONE + key).put(b"-").char(_ONE + legend.group_ends[key])
        return text.put(colon).put(legend.group_labels[key])
    if key < ROW_KEYS:
        text.char(_ONE + key).put(colon)
    elif key == LEFT:
        text.put(b"<")
    elif key != RIGHT:
        text.put(_NAMES[key - OK]).put(colon)
    label = legend.labels[key]
    text.put(label)
    if legend.numbers[key] != NO_NUMBER:
        text.put(b" " if label else b"").number(legend.numbers[key])
    return text.put(b">") if key == RIGHT else text
