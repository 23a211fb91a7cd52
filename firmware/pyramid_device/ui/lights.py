"""The pips and the matrix: a canvas of palette colours, sent within the power budget."""

from time import sleep_us

from machine import Pin, bitstream

from pyramid_rules.compat import const

from ..boards.devkit.layout import COLOUR_ORDERS, led_index
from ..boards.devkit.pins import (
    LED_COUNT,
    LED_PIN,
    MATRIX_HEIGHT,
    MATRIX_WIDTH,
    PIP_COUNT,
    PIP_FACES,
    PIPS_PER_FACE,
)
from ..boards.devkit.power import FRAME_SUM_LIMIT
from ..drivers.clock import ticks_diff, ticks_ms
from .font import FONT, NARROW
from .pixels import BLINK as BLINK
from .pixels import DIM as DIM
from .pixels import PIP_BANK, RHYTHMS, copy, fill, limit, paint, render_leds, stamp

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

_RGB = (
    b"\x00\x00\x00\xff\x00\x00\x00\xff\x00\x00\x28\xff\xff\xc8\x00\xa0\x00\xff\x40\x40\x40\xff\xff\xff"
    b"\xff\x50\x00\x00\xdc\xdc\xff\x30\x78\x90\xff\x00\xc0\x80\x30"
)
_COLOURS = const(13)
_FLICKER = const(0b1010)  # the phases in which a colour is faint
_WINK = const(0b1000)
_SLOW_BEAT = const(0b1100)
_MATRIX_LEVELS = b"\x0e\x16\x22\x38\x60"
_PIP_LEVELS = b"\x28\x48\x70\xb0\xff"
_TIMING_NS = const((350, 900, 800, 450))  # the short zero pulse suits both old and new WS2812B chips
_LATCH_US = const(300)
_STRENGTHS = const((256, 64, 0))  # in 256ths: bright, dim and dark
_QUIET_MS = const(100)
_PHASE_SHIFT = const(8)  # blinking changes every 256 ms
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
    def __init__(self) -> None:
        self.cells = bytearray(LED_COUNT)  # the pips, then the matrix row by row from the top
        self.raw: bytearray | None = None  # the self-test's own bytes for the chain, sent instead
        self._shown = bytearray(LED_COUNT)  # the last whole picture, since `cells` may be half drawn
        self._frame = bytearray(LED_COUNT * 3)
        self._wiring = bytearray(range(LED_COUNT))
        self._palette = bytearray(RHYTHMS + DIM)
        self._phase = self._animated = self._doubted_at = 0
        self._doubted = False
        self._strength = _STRENGTHS[0]
        self._pin = Pin(LED_PIN, Pin.OUT, value=0)
        sleep_us(_LATCH_US)

    def configure(self, brightness: int, layout: int, colour_order: int, colour_blind: int) -> None:
        self._palette[RHYTHMS + BLACK] = _FLICKER
        # Without red and green, green passes for red or yellow, and purple for blue.
        self._palette[RHYTHMS + GREEN] = _WINK * colour_blind
        self._palette[RHYTHMS + PURPLE] = _SLOW_BEAT * colour_blind
        for cell in range(LED_COUNT - PIP_COUNT):
            self._wiring[PIP_COUNT + cell] = led_index(layout, cell % MATRIX_WIDTH, cell // MATRIX_WIDTH)
        for place, letter in enumerate(COLOUR_ORDERS[colour_order]):
            channel = b"RGB".index(bytes((letter,)))
            for colour in range(2 * DIM):
                value = _RGB[colour % DIM % _COLOURS * 3 + channel]
                scale = 1536 if colour & DIM else 256
                at = colour * 3 + place
                # Rounded up, so that a dim colour keeps every channel that it has.
                self._palette[at] = -(-value * _MATRIX_LEVELS[brightness] // scale)
                self._palette[PIP_BANK + at] = -(-value * _PIP_LEVELS[brightness] // scale)

    def clear(self) -> None:
        fill(self.cells, 0, LED_COUNT, OFF)

    def dot(self, x: int, y: int, colour: int) -> None:
        """Light one LED, x from the left and y from the top. One off the matrix is left out."""
        if 0 <= x < MATRIX_WIDTH and 0 <= y < MATRIX_HEIGHT:
            self.cells[PIP_COUNT + y * MATRIX_WIDTH + x] = colour

    def box(self, x: int, y: int, width: int, height: int, colour: int) -> None:
        paint(self.cells, x, y, width, height, colour)

    def label(self, key: int, colour: int) -> None:
        at = LABELS + 2 * key
        self.cells[at] = self.cells[at + 1] = colour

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

    def fade(self, stage: int) -> None:
        self._strength = _STRENGTHS[stage]
        self.send(ticks_ms())
        self.doubt()

    def doubt(self) -> None:
        """Send the frame again when all is quiet: a key, the port or a flash write may have garbled it."""
        self._doubted = True
        self._doubted_at = ticks_ms()

    def due(self, now: int) -> bool:
        """Whether to send now: the quiet has come, or something that blinks has reached its next phase."""
        if self._doubted and ticks_diff(now, self._doubted_at) >= _QUIET_MS:
            self._doubted = False
            return True
        return self._strength != 0 and (now >> _PHASE_SHIFT ^ self._phase) & self._animated != 0

    def show(self, now: int) -> None:
        copy(self._shown, 0, self.cells, 0, LED_COUNT)
        self.send(now)
        self.doubt()

    def flash(self, first: int, count: int, colour: int, now: int) -> None:
        """Light some cells at once, over the picture that is showing and until the next."""
        fill(self._shown, first, first + count, colour)
        self.send(now)

    def send(self, now: int) -> None:
        frame = self._frame
        self._phase = now >> _PHASE_SHIFT & 3
        self._animated = render_leds(frame, self._shown, self._wiring, self._palette, PIP_COUNT, self._phase)
        if self.raw is not None:
            frame = self.raw
        limit(frame, len(frame), FRAME_SUM_LIMIT, self._strength)
        bitstream(self._pin, 0, _TIMING_NS, frame)
        sleep_us(_LATCH_US)
