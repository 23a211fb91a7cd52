"""Reads the OLED's pixels back as text, by matching them against the firmware's font."""

from functools import cache, lru_cache

from pyramid_device.drivers.font import FONT
from pyramid_device.drivers.pixels import COLUMNS

from .oled import WIDTH

UNREADABLE = "\ufffd"
_GLYPH_WIDTH = 5
_CELL_WIDTH = 6
_FIRST_CODE = 32
# Text starts in column 1, or two columns off when the firmware is set for the other controller.
_MARGINS = (1, -1, 3)
_BORDER_LINES = (0x01, 0x80)

Cell = tuple[str, bool]  # a character, and whether it is dark on light


@cache
def _known_cells() -> dict[bytes, Cell]:
    cells = {bytes([line]) * _CELL_WIDTH: (" ", False) for line in _BORDER_LINES}
    for index in range(len(FONT) // _GLYPH_WIDTH):
        columns = FONT[index * _GLYPH_WIDTH : (index + 1) * _GLYPH_WIDTH] + b"\0"
        cells[columns] = chr(_FIRST_CODE + index), False
        cells[bytes(255 - column for column in columns)] = chr(_FIRST_CODE + index), True
    return cells


@lru_cache(maxsize=1024)
def _read_page(page: bytes) -> tuple[Cell, ...]:
    known, unknown = _known_cells(), (UNREADABLE, False)
    padded = bytes(_CELL_WIDTH) + page + bytes(_CELL_WIDTH)
    readings = []
    for margin in _MARGINS:
        starts = (margin + _CELL_WIDTH * (column + 1) for column in range(COLUMNS))
        readings.append(tuple(known.get(padded[at : at + _CELL_WIDTH], unknown) for at in starts))
        if unknown not in readings[-1]:
            break
    return min(readings, key=lambda cells: cells.count(unknown))


def _rows(pixels: bytes) -> list[tuple[Cell, ...]]:
    return [_read_page(pixels[at : at + WIDTH]) for at in range(0, len(pixels), WIDTH)]


def read_lines(pixels: bytes) -> list[str]:
    return ["".join([letter for letter, _ in row]).rstrip() for row in _rows(pixels)]


def read_highlights(pixels: bytes) -> list[str]:
    """The part of each line that is dark on light."""
    return ["".join([letter for letter, inverse in row if inverse]).strip() for row in _rows(pixels)]
