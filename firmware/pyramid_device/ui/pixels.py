"""The per-byte loops behind the text and the lights. They are viper, so callers check the bounds."""

from pyramid_rules.compat import const, micropython, ptr8

# Viper reads an imported constant as an object, so the sizes that these loops need are defined here.
COLUMNS = const(21)
INVERSE = const(0x80)  # in a text cell
UPPER_HALF = const(1)  # in the last cell of a headline's first row, and one more in its second
DIM = const(16)
BLINK = const(32)
_MATRIX = const(12)  # where the matrix begins in the canvas
_WIDTH = const(16)
_HEIGHT = const(8)


@micropython.viper
def lowest_bit(mask: int) -> int:
    """The number of the lowest set bit of a mask that has one."""
    bit = 0
    while not mask >> bit & 1:
        bit += 1
    return bit


@micropython.viper
def fill(buffer: object, start: int, end: int, value: int) -> int:
    cells = ptr8(buffer)
    while start < end:
        cells[start] = value
        start += 1
    return end


@micropython.viper
def copy(target: object, at: int, source: object, start: int, end: int) -> int:
    """Returns the place in the target after the last byte."""
    cells = ptr8(target)
    letters = ptr8(source)
    while start < end:
        cells[at] = letters[start]
        at += 1
        start += 1
    return at


@micropython.viper
def highlight(buffer: object, start: int, end: int) -> int:
    cells = ptr8(buffer)
    while start < end:
        cells[start] |= INVERSE
        start += 1
    return end


@micropython.viper
def paint(canvas: object, left: int, y: int, width: int, height: int, colour: int) -> int:
    """Fill the part of a box that lies on the matrix."""
    cells = ptr8(canvas)
    bottom = y + height
    while y < bottom:
        x = left
        while x < left + width:
            if x >= 0 and x < _WIDTH and y >= 0 and y < _HEIGHT:
                cells[_MATRIX + y * _WIDTH + x] = colour
            x += 1
        y += 1
    return y


@micropython.viper
def stamp(canvas: object, x: int, columns: object, start: int, end: int, colour: int) -> int:
    cells = ptr8(canvas)
    source = ptr8(columns)
    while start < end:
        if x >= 0 and x < _WIDTH:
            bits = source[start] & 0x7F
            at = _MATRIX + x
            while bits:
                if bits & 1:
                    cells[at] = colour
                bits >>= 1
                at += _WIDTH
        x += 1
        start += 1
    return x


@micropython.viper
def changed_rows(wanted: object, shown: object) -> int:
    """A bit for each of the eight rows of text that differs."""
    new = ptr8(wanted)
    old = ptr8(shown)
    rows = 0
    at = 0
    row = 0
    while row < 8:
        end = at + COLUMNS
        while at < end:
            if new[at] != old[at]:
                rows |= 1 << row
            at += 1
        row += 1
    return rows
