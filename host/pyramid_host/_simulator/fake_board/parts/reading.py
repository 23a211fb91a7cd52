"""Reads the OLED's pixels back as text, by matching them against the firmware's font."""

from pyramid_device.ui.font import FONT
from pyramid_device.ui.pixels import COLUMNS

from .oled import WIDTH
from .remembered import remembered

TYPE_CHECKING = False
if TYPE_CHECKING:
    Cell = tuple[str, bool]  # a character, and whether it is dark on light

UNREADABLE = "\ufffd"
_GLYPH_WIDTH = 5
_CELL_WIDTH = 6
_FIRST_CODE = 32
_WIDE_CELLS = 10
# Text starts in column 1, or two columns off when the firmware is set for the other controller.
_MARGINS = (1, -1, 3)
_BORDER_LINES = (0x01, 0x80)
_UNKNOWN = (UNREADABLE, False)


@remembered
def _known_cells() -> "dict[bytes, Cell]":
    cells = {bytes([line]) * _CELL_WIDTH: (" ", False) for line in _BORDER_LINES}
    for index in range(len(FONT) // _GLYPH_WIDTH):
        columns = FONT[index * _GLYPH_WIDTH : (index + 1) * _GLYPH_WIDTH] + b"\0"
        cells[columns] = chr(_FIRST_CODE + index), False
        cells[bytes(255 - column for column in columns)] = chr(_FIRST_CODE + index), True
    return cells


@remembered
def _read_page(page: bytes) -> "tuple[Cell, ...]":
    known = _known_cells()
    padded = bytes(_CELL_WIDTH) + page + bytes(_CELL_WIDTH)
    readings = []
    for margin in _MARGINS:
        starts = (margin + _CELL_WIDTH * (column + 1) for column in range(COLUMNS))
        readings.append(tuple(known.get(padded[at : at + _CELL_WIDTH], _UNKNOWN) for at in starts))
        if _UNKNOWN not in readings[-1]:
            break
    return min(readings, key=lambda cells: cells.count(_UNKNOWN))


def _undoubled(column: int) -> int | None:
    """The four rows of a glyph that half a headline's column shows."""
    if (column ^ column >> 1) & 0x55:
        return None
    return sum((column >> 2 * row & 1) << row for row in range(4))


@remembered
def _read_headline(pages: bytes) -> "tuple[Cell, ...] | None":
    """Shrink two pages to ordinary letters, if they hold large ones."""
    halves = [_undoubled(column) for column in pages]
    rows = [half for half in halves if half is not None]
    if len(rows) < 2 * WIDTH:
        return None
    tall = bytes(rows[x] | rows[WIDTH + x] << 4 for x in range(WIDTH))
    readings = [_read_page(tall)]
    for margin in _MARGINS:
        wide = (bytes(2) + tall + bytes(2))[2 + margin :][: 2 * _CELL_WIDTH * _WIDE_CELLS]
        left, right = (bytes(wide[x] for x in range(first, len(wide), 2)) for first in (0, 1))
        if left == right:
            readings.append(_read_page((b"\0" + left + bytes(WIDTH))[:WIDTH]))
    return next((cells for cells in readings if _UNKNOWN not in cells), None)


def _rows(pixels: bytes) -> "list[tuple[Cell, ...]]":
    """A headline is read into the first of its two rows."""
    rows = [_read_page(pixels[at : at + WIDTH]) for at in range(0, len(pixels), WIDTH)]
    for row in range(len(rows) - 1):
        if _UNKNOWN in rows[row] + rows[row + 1]:
            if headline := _read_headline(pixels[row * WIDTH : (row + 2) * WIDTH]):
                rows[row : row + 2] = headline, ()
    return rows


def read_lines(pixels: bytes) -> list[str]:
    return ["".join([letter for letter, _ in row]).rstrip() for row in _rows(pixels)]


def read_highlights(pixels: bytes) -> list[str]:
    """The part of each line that is dark on light."""
    return ["".join([letter for letter, inverse in row if inverse]).strip() for row in _rows(pixels)]
