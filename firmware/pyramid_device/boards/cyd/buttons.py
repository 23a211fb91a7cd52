"""Gives each offered key a button, in a place that depends only on the key.

Along the bottom are Back, Left, the pyramid, Right and OK, and above them the row keys, four abreast.
Slots cover all of that area, the empty ones too, so that nothing old is ever left showing.
"""

from pyramid_rules.compat import const, once

from ... import modules
from ...drivers.clock import ticks_add, ticks_diff
from ...ui.keys import BACK, CAPSTONE, LEFT, OK, RIGHT, ROW_KEYS
from ...ui.legend import NO_NUMBER
from ...ui.lights import BLACK, DIM, SAND
from ...ui.pixels import copy
from ...ui.text import Text
from .boxes import box_of, height_of, left_of, top_of, width_of
from .canvas import LINE, TINY_LINE, TINY_STEP, span
from .colours import CREAM, GOLD, NIGHT, PAINTS, SKY, SLATE, ink_on
from .pins import HEIGHT, WIDTH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...ui.legend import Legend
    from .canvas import Canvas

SLOTS = const(16)
NO_KEY = const(31)
SIDE = const(40)  # 7.2 mm
THIRD = const(80)  # of the bar. OK keeps out of the middle one, where a question has Yes
_TALL_BAR = const(64)
_FRESH_MS = const(250)  # a finger that lands this soon after a button has changed was meant for the old one
_LINE_CELLS = const(5)
_HINT = const(30)  # where in the words the hint to hold begins
_SPACE = const(32)
_UNDO = const(b"undo")


class Buttons:
    @once
    def __init__(self, canvas: "Canvas") -> None:
        self.boxes = [0] * SLOTS
        self.keys = bytearray(SLOTS)
        self.labels = [b""] * SLOTS
        self.numbers = [0] * SLOTS
        self.count = 0
        self.floor = HEIGHT  # where they begin
        self.listing = False  # whether they leave no room for a picture
        self.roomy = False  # whether there is little to do but roll
        self.stale = 0  # a bit for each slot to be painted
        self.fresh = 0  # and for each that takes no touch yet
        self.lit = NO_KEY
        self._canvas = canvas
        self._colours = bytearray(SLOTS)
        self._before = self._ripe_at = 0
        self._undoes = False
        self._sought = bytearray(1)
        self._words = Text(2)
        self._lines = [0] * (4 * _LINE_CELLS)  # of the button in hand: each one's start, end, x, y and gap
        self._planned = 0  # how much of that is filled

    def place(self, legend: "Legend", steady: bool) -> None:
        """A `steady` bar keeps its height when the row keys go."""
        self._before, self.count = self.count, 0
        self.listing = legend.listed > 0 and legend.list_row == 2
        self.roomy = False
        if legend.listed:
            modules.load("boards.cyd.lists").place_list(self, legend)
        else:
            self._place_keys(legend, steady)
        self.stale &= (1 << self.count) - 1

    def _place_keys(self, legend: "Legend", steady: bool) -> None:
        offered = legend.offered
        row_keys = offered & 0xFF
        for key in range(ROW_KEYS):
            if legend.colours[key] and offered & 0xFF:  # a seat keeps its place while it sits out
                row_keys |= 1 << key
        rolls, arrows = offered >> CAPSTONE & 1, offered >> LEFT & 3
        self.roomy = rolls == 1 and not (steady or row_keys)
        high = _TALL_BAR if self.roomy else SIDE
        y = HEIGHT - high
        end = 48 if rolls or arrows else THIRD
        self.add(legend, BACK, 0, y, end, high)
        self.add(legend, OK, WIDTH - end, y, end, high)
        if rolls:
            wide = 56 if arrows else 144
            self.add(legend, CAPSTONE, (WIDTH - wide) // 2, y, wide, high)
        elif not arrows:
            self.add(legend, NO_KEY, THIRD, y, THIRD, high)
        if arrows:
            wide = 44 if rolls else 72
            self.add(legend, LEFT, end, y, wide, high)
            self.add(legend, RIGHT, WIDTH - end - wide, y, wide, high)
        columns = 4 if row_keys > 7 else 3 if row_keys > 3 else 2
        for first in (4, 0):
            if row_keys >> first & 15:
                y -= SIDE
                for column in range(columns):
                    self.add(legend, first + column, column * WIDTH // columns, y, WIDTH // columns, SIDE)
        self.floor = y

    def add(self, legend: "Legend", key: int, x: int, y: int, width: int, height: int) -> None:
        slot = self.count
        self.count += 1
        box = box_of(x, y, width, height)
        label, number, colour = b"", NO_NUMBER, SAND
        if legend.offered >> key & 1:
            label, number = legend.labels[key], legend.numbers[key]
            colour = not legend.listed and legend.colours[key] & ~DIM or SAND
        elif key == BACK and legend.undoes:
            label = _UNDO
        else:
            key = NO_KEY
        if key == BACK and legend.undoes != self._undoes:
            self._undoes = legend.undoes
            self.stale |= 1 << slot
        if (
            slot >= self._before
            or box != self.boxes[slot]
            or key != self.keys[slot]
            or label != self.labels[slot]
            or number != self.numbers[slot]
            or colour != self._colours[slot]
        ):
            self.stale |= 1 << slot
            self.fresh |= 1 << slot
            self.boxes[slot], self.keys[slot], self._colours[slot] = box, key, colour
            self.labels[slot], self.numbers[slot] = label, number
            if key == self.lit:
                self.lit = NO_KEY

    def ripen(self, now: int) -> None:
        """Time counts from when the buttons are there to be seen."""
        if self.stale & self.fresh:
            self._ripe_at = ticks_add(now, _FRESH_MS)
        elif ticks_diff(now, self._ripe_at) >= 0:
            self.fresh = 0

    def slot_of(self, key: int) -> int:
        self._sought[0] = key
        return self.keys.find(self._sought, 0, self.count)

    def key_at(self, x: int, y: int) -> int:
        for slot in range(self.count):
            box = self.boxes[slot]
            if 0 <= y - top_of(box) < height_of(box) and 0 <= x - left_of(box) < width_of(box):
                return self.keys[slot]
        return NO_KEY

    def paint(self, slot: int) -> None:
        canvas, key = self._canvas, self.keys[slot]
        canvas.fill(NIGHT)
        if key == NO_KEY:
            return
        x, y = canvas.x, canvas.y
        width, height = canvas.width, canvas.height
        colour = self._colours[slot] & 15
        if key == self.lit:
            paper, ink = CREAM, NIGHT
        elif colour == SAND:
            paper, ink = SKY if key == CAPSTONE else SLATE, CREAM
        else:
            paper, ink = PAINTS[colour], ink_on(colour)
        rim = GOLD if key == CAPSTONE else CREAM if colour == BLACK else paper
        canvas.plate(x + 1, y + 1, width - 2, height - 2, rim)
        if rim != paper:
            canvas.plate(x + 2, y + 2, width - 4, height - 4, paper)
        if canvas.left == x and canvas.top == y:
            self._plan(slot, x + width // 2, y, width, height)
        x += width // 2
        words, lines = self._words.cells, self._lines
        if key == CAPSTONE:
            step = 2 if not self.roomy else 5 if width > 80 else 3
            canvas.pyramid(x, y + (height - 16 - 8 * step) // 2, 8, step)
        elif key == LEFT or key == RIGHT and not self.listing:
            canvas.large(b"<>", key - LEFT, key - LEFT + 1, x, y + height - 36, 16, ink)
        elif not self._planned:
            canvas.large(words, 0, 1, x, y + (height - 20) // 2, 20, ink)
        canvas.dip(ink, paper)
        for at in range(0, self._planned, _LINE_CELLS):
            x, y = lines[at + 2], lines[at + 3]
            if not canvas.top - LINE // 2 < y < canvas.bottom + LINE // 2:
                continue
            if lines[at + 4]:
                canvas.write(words, lines[at], lines[at + 1], x, y - 7, lines[at + 4])
            else:
                for letter in range(lines[at], lines[at + 1]):
                    canvas.tiny(x, y - TINY_LINE // 2, words[letter])
                    x += TINY_STEP

    def _plan(self, slot: int, x: int, y: int, width: int, height: int) -> None:
        """Lay out the words once for all of a button's tiles. A lone letter is large, and has no line."""
        key, words, label = self.keys[slot], self._words.cells, self.labels[slot]
        self._planned = 0
        end = copy(words, 0, label, 0, min(len(label), len(words)))
        if self.numbers[slot] != NO_NUMBER:
            end += end > 0
            words[len(label)] = _SPACE
            end = self._words.line(0).column(end).number(self.numbers[slot]).written()
        if words[0] >= 97 and not (end > 1 and 48 <= words[1] <= 57):  # but for dice, such as d6
            words[0] -= 32
        if key == CAPSTONE or key == LEFT or key == RIGHT and not self.listing:
            self._write(0, end, x, y + height - 20, width, 18)
        elif key == BACK and self._undoes:
            self._write(0, end, x, y + height // 2 - 18, width, 18)
            end = copy(words, _HINT, b"hold to undo", 0, 4 if label == _UNDO else 12)
            self._write(_HINT, end, x, y + height // 2, width, LINE - 1)
        elif end != 1:
            self._write(0, end, x, y, width, height)

    def _write(self, start: int, end: int, x: int, y: int, width: int, height: int) -> None:
        """Centre the words in a box, on one line or two, in the largest letters that fit."""
        words = self._words.cells
        y += height // 2
        split = words.find(b"\n", start, end)
        stacks = width <= 60 and height >= SIDE
        if split < 0 and (stacks or height < LINE or not self._gap(start, end, width)):
            split = words.rfind(b" ", start, min(start + (width - 2) // TINY_STEP + 1, end))
        if split < 0:
            self._line(start, end, x, y, height >= LINE and self._gap(start, end, width))
            return
        gap = height >= SIDE and min(self._gap(start, split, width), self._gap(split + 1, end, width))
        half = LINE // 2 if gap else TINY_LINE // 2
        self._line(start, split, x, y - half, gap)
        self._line(split + 1, end, x, y + half, gap)

    def _gap(self, start: int, end: int, width: int) -> int:
        """The step between small letters at which they fit, or 0."""
        gap = min((width - 4 - span(self._words.cells, start, end)) // max(end - start, 1), 3)
        return gap if gap > 1 else 0

    def _line(self, start: int, end: int, x: int, y: int, gap: int) -> None:
        width = (
            span(self._words.cells, start, end) + gap * (end - start) if gap else TINY_STEP * (end - start)
        )
        lines, at = self._lines, self._planned
        lines[at], lines[at + 1] = start, end
        lines[at + 2], lines[at + 3], lines[at + 4] = x + 1 - width // 2, y, gap
        self._planned += _LINE_CELLS
