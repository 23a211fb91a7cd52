"""Lays out the picture, the text and the buttons, and paints what has changed, a little at a time."""

from micropython import heap_lock, heap_unlock

from pyramid_rules.compat import const, micropython, once, ptr8

from ...ui.keys import CAPSTONE
from ...ui.lights import MATRIX_WIDTH
from ...ui.pixels import COLUMNS, INVERSE, UPPER_HALF, changed_rows, lowest_bit
from ...ui.text import ROWS
from .boxes import box_of, height_of, left_of, top_of, width_of
from .buttons import NO_KEY, SIDE, Buttons
from .canvas import LINE, STEP, Canvas
from .colours import CREAM, GOLD, NIGHT, PAINTS, ink_on
from .picture import ALL_COLUMNS, BAND, COLUMN, Picture
from .pins import WIDTH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...ui.text import Text
    from .canvas import Painter
    from .picture import Sketch

_PICTURE_HEIGHTS = const((140, 102, 70))
_HEADLINE = const(32)
_MARGIN = const(15)
_TILES_A_PASS = const(4)
_LETTERED_TILES = const(3)  # of a headline or the banner, whose large letters are slow
_BLANK_ROW = b" " * COLUMNS
_BAND_BOX = box_of(0, 0, WIDTH, BAND)


@micropython.viper
def _run_end(text: object, start: int, end: int) -> int:
    cells = ptr8(text)
    first = cells[start]
    while start < end and (cells[start] ^ first) < 128:
        start += 1
    return start


class Display:
    """It is the board's `Leds` too. As a row of text, ROWS is the blank below it, and -1 an underline."""

    blind = False

    @once
    def __init__(self, text: "Text", sketch: "Sketch") -> None:
        self.canvas = canvas = Canvas()
        self.picture = Picture(canvas, sketch)
        self.buttons = Buttons(canvas)
        self.cells = bytearray(ROWS * COLUMNS)  # the last whole text
        self.keeps_picture = False  # at its size, while the buttons stay too
        self._text = text
        self._boxes = [0] * (ROWS + 1)
        self._colour = 0
        self._columns = self._rows = 0  # a bit for each that is yet to be painted
        self._box = 0  # what is half painted

    def repaint(self) -> None:
        self._columns, self._rows, self._box = ALL_COLUMNS, (2 << ROWS) - 1, 0
        self.buttons.stale = (1 << self.buttons.count) - 1

    def notice_changes(self, now: int) -> None:
        """Blank rows take no room. If the rest need more than there is, the last win: they are a notice."""
        cells, picture, buttons = self.cells, self.picture, self.buttons
        self._rows |= changed_rows(self._text.cells, cells) | (self._text.colour != self._colour)
        cells[:], self._colour = self._text.cells, self._text.colour
        self._box = written = 0
        room = buttons.floor
        for row in range(ROWS - 1, -1, -1):
            mark = cells[row * COLUMNS + COLUMNS - 1] & ~INVERSE
            high = _HEADLINE if mark == UPPER_HALF else 0 if mark == UPPER_HALF + 1 else LINE
            if 0 < high <= room and not cells.startswith(_BLANK_ROW, row * COLUMNS):
                written |= 1 << row
                room -= high
        y = 0
        if not buttons.listing:
            most = picture.height if self.keeps_picture else _PICTURE_HEIGHTS[picture.steady]
            for y in _PICTURE_HEIGHTS:
                if y <= room and y <= (most or y):
                    break
        if y != picture.height:
            picture.height, self._columns = y, ALL_COLUMNS
        room -= y
        for row in range(ROWS + 1):
            high = buttons.floor - y if row == ROWS else LINE * (written >> row & 1)
            if row < ROWS and high and cells[row * COLUMNS + COLUMNS - 1] & ~INVERSE == UPPER_HALF:
                high = SIDE if room >= SIDE - _HEADLINE and not (y and picture.steady) else _HEADLINE
            box = high and box_of(0, y, WIDTH, high)
            if box != self._boxes[row]:
                self._boxes[row] = box
                self._rows |= 1 << row
            y += high

    def picture_rolls(self) -> bool:
        buttons = self.buttons
        return buttons.slot_of(CAPSTONE) >= 0 and (buttons.roomy or self.picture.invites())

    def behind(self) -> bool:
        return self._columns | self._rows | self.buttons.stale != 0

    def send_page(self, now: int) -> bool:
        heap_lock()  # so that calls put their frames on the stack: finding room on a full heap is slow
        try:
            return self._send_tiles(now)
        finally:
            heap_unlock()

    def _send_tiles(self, now: int) -> bool:
        """A few tiles at a time, so that no touch waits long."""
        buttons, picture = self.buttons, self.picture
        spare = _TILES_A_PASS
        while spare > 0:
            if self._columns and picture.height:
                first = end = lowest_bit(self._columns)
                while self._columns >> end & 1 and end < MATRIX_WIDTH:
                    end += 1
                widest = WIDTH
                if first == MATRIX_WIDTH:
                    box, spare = _BAND_BOX, min(spare, _LETTERED_TILES)
                else:
                    box = box_of(first * COLUMN, 0, (end - first) * COLUMN, picture.height)
                    if picture.detailed or end - first < 4:  # blocks are painted by the column
                        widest = COLUMN
                spare = self._send(picture, 0, box, widest, spare)
                if spare >= 0:
                    self._columns &= -1 << max(end, first + 1)
            elif self._rows:
                row = lowest_bit(self._rows)
                if self._boxes[row]:
                    if row < ROWS and height_of(self._boxes[row]) > LINE:
                        spare = min(spare, _LETTERED_TILES)
                    spare = self._send(self, row, self._boxes[row], WIDTH, spare)
                if spare >= 0:
                    self._rows ^= 1 << row
            elif buttons.stale:
                buttons.ripen(now)
                slot = lowest_bit(buttons.stale)
                spare = self._send(buttons, slot, buttons.boxes[slot], WIDTH, spare)
                if spare >= 0:
                    buttons.stale ^= 1 << slot
            else:
                self._columns = 0
                break
        return spare < _TILES_A_PASS

    def _send(self, painter: "Painter", item: int, box: int, widest: int, most: int) -> int:
        if box != self._box:
            self.canvas.begin(box, widest)
        spare = self.canvas.send(painter, item, most)
        self._box = box if spare < 0 else 0
        return spare

    def paint(self, row: int) -> None:
        canvas, cells = self.canvas, self.cells
        if not 0 <= row < ROWS:
            canvas.fill(NIGHT if row == ROWS else GOLD)
            return
        start, y = row * COLUMNS, canvas.y
        end = start + COLUMNS - 1
        if cells[end] & ~INVERSE == UPPER_HALF:
            canvas.fill(PAINTS[self._colour] if self._colour else NIGHT)
            while end > start and cells[end - 1] & ~INVERSE == 32:
                end -= 1
            size = canvas.height * 5 // 8 if end - start < 12 else 18
            y += (canvas.height - size) * 2 // 5
            canvas.large(
                cells, start, end, WIDTH // 2, y, size, ink_on(self._colour) if self._colour else GOLD
            )
            return
        bar = cells[start] & INVERSE
        canvas.fill(CREAM if bar else NIGHT)
        x = _MARGIN
        end += 1
        while start < end:  # a run of cells that are all inverse, or all not
            inverse = cells[start] & INVERSE
            after = _run_end(cells, start, end)
            paper = CREAM if inverse else NIGHT
            if inverse != bar:
                canvas.rect(x, y, (after - start) * STEP + _MARGIN * (after == end), LINE, paper)
            canvas.dip(NIGHT if inverse else CREAM, paper)
            canvas.write(cells, start, after, x, y, 0)
            x += (after - start) * STEP
            start = after

    # As the board's `Leds`

    def show(self, now: int) -> None:
        if columns := self.picture.take():
            self._columns |= columns
            self._box = 0

    def acknowledge(self, key: int, now: int) -> None:
        """Underline the button at once, and then light it until `let_go`."""
        heap_lock()
        try:
            self._underline(key)
        finally:
            heap_unlock()

    def _underline(self, key: int) -> None:
        buttons = self.buttons
        self.let_go()
        slot = buttons.slot_of(key)
        if slot >= 0:
            buttons.lit = key
            buttons.stale |= 1 << slot
            box = buttons.boxes[slot]
            self._box = 0
            self._send(
                self, -1, box_of(left_of(box), top_of(box) + height_of(box) - 4, width_of(box), 4), WIDTH, 12
            )

    def let_go(self) -> None:
        buttons = self.buttons
        if buttons.lit != NO_KEY and (slot := buttons.slot_of(buttons.lit)) >= 0:
            buttons.stale |= 1 << slot
            self._box = 0
        buttons.lit = NO_KEY

    def due(self, now: int) -> bool:
        return False

    def send(self, now: int) -> None:
        """The display keeps its own picture."""

    def resend_later(self) -> None:
        """No interrupt can garble its bus."""
