"""Writes a menu's entries, each after the number of its key. It is in memory only with the menus."""

from pyramid_rules.compat import const

from ...ui.keys import RIGHT, ROW_KEYS
from ...ui.legend import NEXT_PAGE
from ...ui.pixels import COLUMNS
from ...ui.text import ROWS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...ui.legend import Legend
    from ...ui.text import Text

_SECOND_COLUMN = const(11)
_LONGEST_COLUMN = const(6)


def write_list(text: "Text", legend: "Legend") -> None:
    """A label's second line, if it has one, goes below it. A long list takes two columns."""
    count = legend.listed
    keys = legend.order[:count]
    column = count if count <= _LONGEST_COLUMN else (count + 1) // 2
    height = 1 + legend.labels[keys[0]].count(b"\n")
    if legend.list_row + column * height < ROWS:
        text.line(ROWS - 1).put(_footer(legend, keys))
    for place, key in enumerate(keys):
        row = legend.list_row + place % column * height
        text.line(row).column(place // column * _SECOND_COLUMN)
        text.put(b"%d" % (key + 1) if key < ROW_KEYS else b" ").put(b">" if place == legend.chosen else b" ")
        lines = legend.labels[key].split(b"\n")
        text.put(lines[0])
        if height > 1:
            text.line(row + 1).column(2).put(lines[1])


def _footer(legend: "Legend", keys: bytearray) -> bytes:
    onward = legend.order[legend.listed]
    if onward == NEXT_PAGE:
        return b"More: arrows, then OK"
    if onward == RIGHT:
        return b"Back" + b" " * (COLUMNS - 6 - len(legend.labels[RIGHT])) + legend.labels[RIGHT] + b" >"
    if onward < ROW_KEYS:
        return b"Back: leave    %d more" % (onward + 1)
    return b"Press a key, or Back" if max(keys) < ROW_KEYS else b"Arrows move, OK picks"
