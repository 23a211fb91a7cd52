"""The picture that a screen draws for the whole table: the pips and the matrix, in a palette's colours."""

from pyramid_rules.compat import const, once

from .font import FONT, NARROW
from .pixels import BLINK as BLINK
from .pixels import DIM as DIM
from .pixels import fill, paint, stamp

PIP_FACES = const(4)
PIPS_PER_FACE = const(3)
PIP_COUNT = const(12)
MATRIX_WIDTH = const(16)
MATRIX_HEIGHT = const(8)
CELLS = const(140)

# A cell is a colour, plus DIM or BLINK. A camel's colour is its number plus one.
OFF = const(0)
RED = const(1)
GREEN = const(2)
BLUE = const(3)
YELLOW = const(4)
PURPLE = const(5)
BLACK = const(6)  # an LED cannot show it, so it is a faint grey that flickers
WHITE = const(7)
ORANGE = const(8)
CYAN = const(9)
PINK = const(10)
LIME = const(11)
SAND = const(12)
SEAT_COLOURS = bytes((ORANGE, CYAN, PINK, LIME, WHITE, RED, BLUE, YELLOW, GREEN, PURPLE))

LABEL_ROW = const(7)  # the bottom row, two LEDs above each key
LABELS = PIP_COUNT + LABEL_ROW * MATRIX_WIDTH  # its first cell

# By colour, its red, green and blue.
RGB = (
    b"\x00\x00\x00\xff\x00\x00\x00\xff\x00\x00\x28\xff\xff\xc8\x00\xa0\x00\xff\x40\x40\x40\xff\xff\xff"
    b"\xff\x50\x00\x00\xdc\xdc\xff\x30\x78\x90\xff\x00\xc0\x80\x30"
)
_DIE_SPOTS = (
    b"\x00\x00\x00\x00\x00"  # 0
    b"\x00\x00\x08\x00\x00"  # 1
    b"\x20\x00\x00\x00\x02"  # 2
    b"\x20\x00\x08\x00\x02"  # 3
    b"\x22\x00\x00\x00\x22"  # 4
    b"\x22\x00\x08\x00\x22"  # 5
    b"\x2a\x00\x00\x00\x2a"  # 6
)


class Lights:
    @once
    def __init__(self) -> None:
        self.cells = bytearray(CELLS)  # the pips, then the matrix row by row from the top

    def clear(self) -> None:
        fill(self.cells, 0, CELLS, OFF)

    def clear_matrix(self) -> None:
        """All but the keys' labels."""
        fill(self.cells, PIP_COUNT, LABELS, OFF)

    def track(self) -> None:
        """The columns are numbered spaces, which a board may mark."""

    def rolled(self, face: int, colour: int) -> None:
        """The picture stands for this die, among up to three, which a board may draw instead."""

    def pyramid(self) -> None:
        for y in range(1, LABEL_ROW - 1):
            self.box(8 - y, y, 2 * y, 1, SAND | DIM)

    def dot(self, x: int, y: int, colour: int) -> None:
        """Light one LED, x from the left and y from the top. One off the matrix is left out."""
        if 0 <= x < MATRIX_WIDTH and 0 <= y < MATRIX_HEIGHT:
            self.cells[PIP_COUNT + y * MATRIX_WIDTH + x] = colour

    def box(self, x: int, y: int, width: int, height: int, colour: int) -> None:
        paint(self.cells, x, y, width, height, colour)

    def glyph(self, x: int, code: int, colour: int) -> None:
        """Draw a character, 5 LEDs wide and 6 high."""
        self.picture(x, FONT, colour, (code - 32) * 5, 5)

    def letter(self, x: int, code: int, colour: int) -> int:
        """Draw a narrow capital or digit, 6 LEDs high and mostly 3 wide. Returns where the next one goes."""
        if code > 96:
            code -= 32
        first = (code - 33 if 32 < code <= 90 else 30) * 5  # or else a question mark
        end = first + 5
        while not NARROW[end - 1]:
            end -= 1
        return stamp(self.cells, x, NARROW, first, end, colour) + 1

    def picture(self, x: int, columns: bytes, colour: int, first: int = 0, width: int = 0) -> None:
        """Light the set bits of a byte for each column, the top one lowest. The label row is left alone."""
        end = first + (width or len(columns))
        if first < 0 or end > len(columns):
            raise IndexError
        stamp(self.cells, x, columns, first, end, colour)

    def die(self, x: int, face: int, colour: int) -> None:
        """Draw a die's face of 0 to 6 white spots, 7 LEDs square."""
        self.rolled(face, colour)
        self.box(x, 0, 7, 7, colour | DIM)
        self.picture(x + 1, _DIE_SPOTS, WHITE, face * 5, 5)

    def face(self, face: int, count: int, colour: int) -> None:
        """Show 0 to 3 on one face of the pyramid: the middle pip, the outer two, or all."""
        at = face * PIPS_PER_FACE
        cells = self.cells
        cells[at] = cells[at + 2] = colour if count > 1 else OFF
        cells[at + 1] = colour if count & 1 else OFF

    def pips(self, count: int, colour: int) -> None:
        for face in range(PIP_FACES):
            self.face(face, count, colour)
