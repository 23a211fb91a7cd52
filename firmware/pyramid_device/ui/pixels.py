"""The per-byte loops behind the text and the lights. They are viper, so callers check the bounds."""

from pyramid_rules.compat import const, micropython, ptr8

# Viper reads an imported constant as an object, so the sizes that these loops need are defined here.
COLUMNS = const(21)
INVERSE = const(0x80)  # in a text cell
UPPER_HALF = const(1)  # in the last cell of a headline's first row, and one more in its second
_WIDE_CELLS = const(10)  # the most letters of a headline that fit at double width
DIM = const(16)
BLINK = const(32)
PIP_BANK = const(96)  # where the pips' brighter copy of the palette begins
RHYTHMS = const(192)  # after both copies, a byte for each colour: a bit for each phase in which it is faint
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


@micropython.viper
def render_row(page: object, at: int, wanted: object, shown: object, start: int, font: object) -> int:
    """Draw one row of text as 126 columns of pixels, and note it as shown."""
    columns = ptr8(page)
    new = ptr8(wanted)
    old = ptr8(shown)
    glyphs = ptr8(font)
    end = start + COLUMNS
    if new[end - 1] & 0x7F < 32:
        copy(shown, start, wanted, start, end)
        return int(_render_half(page, at, wanted, start, font))
    while start < end:
        cell = new[start]
        old[start] = cell
        ink = 0
        if cell & INVERSE:
            ink = 0xFF
        letter = (cell & 0x7F) - 32
        if letter < 0 or letter > 94:
            letter = 31  # a question mark
        first = letter * 5  # no inner loop, since a page must fit beside a frame of the LEDs
        columns[at] = glyphs[first] ^ ink
        columns[at + 1] = glyphs[first + 1] ^ ink
        columns[at + 2] = glyphs[first + 2] ^ ink
        columns[at + 3] = glyphs[first + 3] ^ ink
        columns[at + 4] = glyphs[first + 4] ^ ink
        columns[at + 5] = ink
        at += 6
        start += 1
    return at


@micropython.viper
def _render_half(page: object, at: int, wanted: object, start: int, font: object) -> int:
    """Draw half of a headline's double height, at double width if it is short enough."""
    columns = ptr8(page)
    cells = ptr8(wanted)
    glyphs = ptr8(font)
    mark = start + COLUMNS - 1
    shift = ((cells[mark] & 0x7F) - UPPER_HALF) * 4
    stretch = 1
    index = start + _WIDE_CELLS
    while index < mark:
        if cells[index] & 0x7F != 32:
            stretch = 0
        index += 1
    end = at + 6 * COLUMNS
    while at < end:
        cell = cells[start]
        letter = (cell & 0x7F) - 32
        if letter < 0:  # the mark
            letter = 0
        elif letter > 94:
            letter = 31
        index = 0
        while index < 6 << stretch and at < end:
            bits = 0
            if index < 5 << stretch:
                bits = glyphs[letter * 5 + (index >> stretch)] >> shift & 15
                bits = (bits | bits << 2) & 0x33
                bits = ((bits | bits << 1) & 0x55) * 3
            if cell & INVERSE:
                bits ^= 0xFF
            columns[at] = bits
            at += 1
            index += 1
        start += 1
    return at


@micropython.viper
def render_leds(frame: object, canvas: object, wiring: object, palette: object, pips: int, phase: int) -> int:
    """Turn the canvas into the chain's bytes. Returns the bits of the phase, 0 to 3, that they depend on."""
    out = ptr8(frame)
    cells = ptr8(canvas)
    places = ptr8(wiring)
    colours = ptr8(palette)
    count = int(len(canvas))  # type: ignore[arg-type]
    animated = 0
    index = 0
    while index < count:
        cell = cells[index]
        if cell & BLINK:
            animated |= 1
            if phase & 1:
                cell = 0
        source = (cell & 31) * 3
        if index < pips:
            source += PIP_BANK
        target = places[index] * 3
        out[target] = colours[source]
        out[target + 1] = colours[source + 1]
        out[target + 2] = colours[source + 2]
        rhythm = colours[RHYTHMS + (cell & 15)]
        if rhythm:
            animated |= 1 if rhythm >> 2 == rhythm & 3 else 3
            if rhythm >> phase & 1:
                out[target] = out[target] + 3 >> 2
                out[target + 1] = out[target + 1] + 3 >> 2
                out[target + 2] = out[target + 2] + 3 >> 2
        index += 1
    return animated


@micropython.viper
def limit(frame: object, count: int, most: int, strength: int) -> int:
    """Dim the frame evenly until its bytes add up to no more than `most`, and then to `strength` 256ths."""
    out = ptr8(frame)
    total = 0
    index = 0
    while index < count:
        total += out[index] + out[index + 1] + out[index + 2]
        index += 3
    scale = (most << 8) // total if total > most else 256
    if scale * strength < 65536:
        index = 0
        while index < count:
            out[index] = (out[index] * scale >> 8) * strength + 255 >> 8  # rounded up, to keep every hue
            index += 1
    return total
