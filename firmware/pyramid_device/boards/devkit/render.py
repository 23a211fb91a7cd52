"""The per-byte loops that turn text into the OLED's pixels and the lights into the chain's bytes."""

from pyramid_rules.compat import const, micropython, ptr8

from ...ui.pixels import copy

# Viper reads an imported constant as an object, so those of `ui.pixels` stand again. A test holds them equal.
_COLUMNS = const(21)
_INVERSE = const(0x80)
_UPPER_HALF = const(1)
_BLINK = const(32)

_WIDE_CELLS = const(10)  # the most letters of a headline that fit at double width
PIP_BANK = const(96)  # where the pips' brighter copy of the palette begins
RHYTHMS = const(192)  # after both copies, a byte for each colour: a bit for each phase in which it is faint


@micropython.viper
def written_end(text: object, end: int, bits: int) -> int:
    """The place after the last cell before `end` that is no space, going by these of its bits."""
    cells = ptr8(text)
    while end and cells[end - 1] & bits == 32:
        end -= 1
    return end


@micropython.viper
def render_row(page: object, at: int, wanted: object, shown: object, start: int, font: object) -> int:
    """Draw one row of text as 126 columns of pixels, and note it as shown."""
    columns = ptr8(page)
    new = ptr8(wanted)
    old = ptr8(shown)
    glyphs = ptr8(font)
    end = start + _COLUMNS
    if new[end - 1] & 0x7F < 32:
        copy(shown, start, wanted, start, end)
        return int(_render_half(page, at, wanted, start, font))
    while start < end:
        cell = new[start]
        old[start] = cell
        ink = 0
        if cell & _INVERSE:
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
    mark = start + _COLUMNS - 1
    shift = ((cells[mark] & 0x7F) - _UPPER_HALF) * 4
    stretch = 1
    index = start + _WIDE_CELLS
    while index < mark:
        if cells[index] & 0x7F != 32:
            stretch = 0
        index += 1
    end = at + 6 * _COLUMNS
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
            if cell & _INVERSE:
                bits ^= 0xFF
            columns[at] = bits
            at += 1
            index += 1
        start += 1
    return at


@micropython.viper
def label_keys(canvas: object, at: int, key_colours: object, count: int) -> int:
    """Light the two cells above each key that has a colour."""
    cells = ptr8(canvas)
    colours = ptr8(key_colours)
    key = 0
    while key < count:
        if colours[key]:
            cells[at] = colours[key]
            cells[at + 1] = colours[key]
        at += 2
        key += 1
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
        if cell & _BLINK:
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
