"""The lights as a scene in the desert. A die or a word is drawn as itself, and all else as blocks."""

from pyramid_rules.compat import const, micropython, once, ptr8

from ...ui.lights import (
    BLACK,
    BLINK,
    DIM,
    LABEL_ROW,
    MATRIX_WIDTH,
    OFF,
    PIP_COUNT,
    SAND,
    WHITE,
    YELLOW,
    Lights,
)
from ...ui.pixels import fill
from .colours import CREAM, DUNE, INITIALS, NIGHT, PAINTS, SHADE, SKY, between, ink_on
from .pins import WIDTH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .canvas import Canvas

COLUMN = const(15)  # the pixels across a cell
ALL_COLUMNS = const(0xFFFF)
BAND = const(40)  # the top of the picture, which the banner covers
_BAND_BIT = const(0x10000)
_MIDDLE_COLUMNS = const(0x0FF0)
_LAST_COLUMNS = const(0xF000)
_GROUND = const(11)
_CORNER_DIE = const(60)
_COLOUR_MASK = const(15)
_SPOTS = const((0, 0x010, 0x044, 0x054, 0x145, 0x155, 0x16D))  # by face, a bit for each of nine places

# The figures, by their places in `Sketch.figures`.
_DICE = const(0)  # how many, then each one's face and colour
_LETTERS = const(7)  # how many, their colour, and the letters
_WORD = const(9)
_PYRAMID = const(21)
_TRACK = const(22)
_PIPS = const(23)  # a face and a colour
_BANNER = const(25)
_FIGURES = const(26)


@micropython.viper
def _changed_columns(wanted: object, shown: object) -> int:
    new = ptr8(wanted)
    old = ptr8(shown)
    columns = 0
    for cell in range(112):
        if new[cell + 12] != old[cell + 12]:
            columns |= 1 << (cell & 15)
    return columns


class Sketch(Lights):
    """Notes the figures that a screen draws, since this board need not make them of dots."""

    @once
    def __init__(self) -> None:
        super().__init__()
        self.figures = bytearray(_FIGURES)
        self._x = 0

    def clear(self) -> None:
        super().clear()
        fill(self.figures, 0, _FIGURES, 0)

    def clear_matrix(self) -> None:
        """The banner does this."""
        super().clear_matrix()
        fill(self.figures, 0, _FIGURES, 0)
        self.figures[_BANNER] = 1

    def glyph(self, x: int, code: int, colour: int) -> None:
        super().glyph(x, code, colour)
        self._spell(x, code, colour)

    def letter(self, x: int, code: int, colour: int) -> int:
        self._spell(x, code, colour)
        return super().letter(x, code, colour)

    def _spell(self, x: int, code: int, colour: int) -> None:
        """Numbers come from their last digit."""
        figures = self.figures
        at = _WORD + figures[_LETTERS]
        if colour and at < _PYRAMID:
            while at > _WORD and x < self._x:
                figures[at] = figures[at - 1]
                at -= 1
            figures[at] = code
            figures[_LETTERS] += 1
            figures[_LETTERS + 1] = colour
            self._x = x

    def rolled(self, face: int, colour: int) -> None:
        figures = self.figures
        figures[_DICE] += 1
        figures[2 * figures[_DICE] - 1] = face
        figures[2 * figures[_DICE]] = colour

    def pips(self, count: int, colour: int) -> None:
        super().pips(count, colour)
        self.figures[_PIPS] = count
        self.figures[_PIPS + 1] = 0 if colour & DIM else colour

    def pyramid(self) -> None:
        super().pyramid()
        self.figures[_PYRAMID] = 1

    def track(self) -> None:
        self.figures[_TRACK] = 1


class Picture:
    @once
    def __init__(self, canvas: "Canvas", sketch: Sketch) -> None:
        self.height = 0
        self.every_letter = False  # or else one for each patch of a colour
        self.steady = False  # whether there has been a track, which should not change size at every turn
        self._canvas = canvas
        self._sketch = sketch
        self.cells = bytearray(len(sketch.cells))  # the last whole picture: the sketch may be half drawn
        self._figures = bytearray(_FIGURES)
        self.detailed = False  # whether it is made of blocks
        self._banner = bytearray(_FIGURES)

    def invites(self) -> bool:
        """Whether it is a pyramid or dice, which anyone would touch to roll."""
        return not (self.steady or self.detailed or self._figures[_LETTERS] and not self._figures[_DICE])

    def take(self) -> int:
        """Returns a bit for each column that has changed, and the next for the band."""
        new, old, cells = self._sketch.figures, self._figures, self._sketch.cells
        banner = self._banner
        if new[_BANNER]:
            band = _BAND_BIT if new != banner else 0
            banner[:] = new
            return band
        band = _BAND_BIT * banner[_BANNER]
        banner[_BANNER] = 0
        columns = _changed_columns(cells, self.cells)
        self.cells[:] = cells
        if new[_DICE] or new[_LETTERS] or new[_PYRAMID]:
            blocks, columns = False, 0
        else:
            blocks = (
                cells.count(b"\0", PIP_COUNT, PIP_COUNT + LABEL_ROW * MATRIX_WIDTH) < LABEL_ROW * MATRIX_WIDTH
            )
        if not new[_TRACK]:
            fill(new, _PIPS, _FIGURES, 0)
        if blocks != self.detailed or new[_TRACK] != old[_TRACK]:
            columns = ALL_COLUMNS
        elif new != old:
            columns |= (
                _LAST_COLUMNS
                if blocks
                else _MIDDLE_COLUMNS
                if new[_DICE] == old[_DICE] == 1 and new[_DICE + 1] and old[_DICE + 1]
                else ALL_COLUMNS
            )
        old[:] = new
        columns |= (
            columns << 1 & ALL_COLUMNS if blocks and not new[_TRACK] else 0
        )  # a patch's letter may move
        self.detailed = blocks
        self.steady = self.steady or new[_TRACK] == 1
        return columns | band

    def paint(self, item: int) -> None:
        canvas, banner = self._canvas, self._banner
        if not banner[_BANNER] or canvas.bottom > BAND:
            self._paint_scene()
        if banner[_BANNER] and canvas.top < BAND:
            colour = banner[_LETTERS + 1] & _COLOUR_MASK or YELLOW
            canvas.rect(0, 0, WIDTH, BAND, PAINTS[colour])
            if banner[_LETTERS]:
                canvas.large(banner, _WORD, _WORD + banner[_LETTERS], WIDTH // 2, 6, 28, ink_on(colour))
            else:  # fireworks
                canvas.large(b"* * *", 0, 5, WIDTH // 2, 6, 28, ink_on(colour))

    def _paint_scene(self) -> None:
        canvas, figures = self._canvas, self._figures
        ground = self.height - _GROUND
        canvas.fill(SKY)
        canvas.rect(0, ground, WIDTH, _GROUND, DUNE)
        if self.detailed:
            if figures[_PIPS + 1] and ground > _CORNER_DIE:
                self._paint_die(WIDTH - _CORNER_DIE, 2, _CORNER_DIE - 2, figures[_PIPS], figures[_PIPS + 1])
            for column in range(canvas.left // COLUMN, (canvas.right - 1) // COLUMN + 1):
                self._paint_column(column, ground)
        elif figures[_DICE] and figures[_DICE + 1]:
            side = min(ground - 4, 120, 232 // figures[_DICE] - 8)
            x = (WIDTH + 8 - figures[_DICE] * (side + 8)) // 2
            for die in range(figures[_DICE]):
                self._paint_die(
                    x + die * (side + 8), ground + 2 - side, side, figures[2 * die + 1], figures[2 * die + 2]
                )
        elif count := figures[_LETTERS]:
            size = min(ground * 3 // 5, 200 // count)
            colour = figures[_LETTERS + 1] & _COLOUR_MASK
            top = (ground - size) // 2
            if top - size // 4 < canvas.bottom and canvas.top < ground + size // 4 - top:
                canvas.large(figures, _WORD, _WORD + count, WIDTH // 2, top, size, PAINTS[colour])
        else:
            courses = (ground - 6) // 8
            canvas.disc(28, 24, 11, CREAM)
            canvas.pyramid(WIDTH // 2, ground - 8 * courses, courses, 8)

    def _paint_die(self, x: int, y: int, side: int, face: int, colour: int) -> None:
        canvas = self._canvas
        if x < canvas.right and canvas.left < x + side and y < canvas.bottom:
            colour &= _COLOUR_MASK
            canvas.slab(x, y, side, side, side // 6, CREAM if colour == BLACK else PAINTS[colour])
            if colour == BLACK:
                canvas.slab(x + 2, y + 2, side - 4, side - 4, side // 6 - 2, PAINTS[BLACK])
            apart = side * 9 // 32
            x += side // 2 - apart
            y += side // 2 - apart
            spots = _SPOTS[face]
            for row in range(3):
                if canvas.top - side // 10 <= y < canvas.bottom + side // 10:
                    for column in range(3):
                        if spots >> 3 * row + column & 1:
                            canvas.disc(x + column * apart, y, side // 10, ink_on(colour))
                y += apart

    def _paint_column(self, column: int, ground: int) -> None:
        """A dim cell is hollow, and one that would blink has a white rim."""
        canvas, cells = self._canvas, self.cells
        x = column * COLUMN
        high = min(ground // LABEL_ROW, COLUMN)
        if self._figures[_TRACK] and canvas.bottom > ground:
            paper = CREAM if column & 1 else DUNE
            canvas.rect(x, ground, COLUMN, _GROUND, paper)
            canvas.dip(NIGHT, paper)
            if column > 8:
                canvas.tiny(x + 2, ground + 2, 49)
            canvas.tiny(x + (8 if column > 8 else 5), ground + 2, 48 + (column + 1) % 10)
        top = ground - LABEL_ROW * high
        for row in range(
            max((canvas.top - top) // high, 0), min((canvas.bottom - 1 - top) // high + 1, LABEL_ROW)
        ):
            at = PIP_COUNT + row * MATRIX_WIDTH + column
            cell = cells[at]
            if cell == SAND | DIM:  # scenery
                canvas.rect(x, top + row * high, COLUMN, high, SHADE)
            elif cell:
                y = top + row * high
                above = cells[at - MATRIX_WIDTH] if row else OFF
                colour = cell & _COLOUR_MASK
                paper = rim = PAINTS[colour]
                ink = ink_on(colour)
                if cell & DIM:
                    paper, ink = between(SKY, between(SKY, rim)), CREAM
                canvas.rect(x, y, COLUMN - 1, high, PAINTS[WHITE] if cell & BLINK or colour == BLACK else rim)
                canvas.rect(x + 1, y + 1, COLUMN - 3, high - 2, paper)
                if self.every_letter or cell != above and not (column and cell == cells[at - 1]):
                    canvas.dip(ink, paper)
                    if high < 13 or cell & DIM:
                        canvas.tiny(x + 5, y + (high - 8) // 2, INITIALS[colour])
                    else:
                        canvas.write(INITIALS, colour, colour + 1, x + 2, y + (high - 14) // 2, 0)
