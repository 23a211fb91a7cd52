"""Sends the lights down the chain of LEDs, within the power budget."""

from time import sleep_us

from machine import Pin, bitstream

from pyramid_rules.compat import const

from ...drivers.clock import ticks_diff, ticks_ms
from ...ui.keys import BACK, CAPSTONE, LEFT, ROW_KEYS
from ...ui.lights import BLACK, DIM, GREEN, LABELS, MATRIX_WIDTH, PIP_COUNT, PURPLE, RGB, SAND, WHITE
from ...ui.pixels import copy, fill
from .layout import COLOUR_ORDERS, led_index
from .pins import LED_COUNT, LED_PIN
from .power import FRAME_SUM_LIMIT
from .render import PIP_BANK, RHYTHMS, label_keys, limit, render_leds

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


class Leds:
    def __init__(self, cells: bytearray, key_colours: bytearray) -> None:
        self.raw: bytearray | None = None  # the self-test's own bytes for the chain, sent instead
        self._cells = cells
        self._key_colours = key_colours
        self._shown = bytearray(LED_COUNT)  # the last whole picture, since `cells` may be half drawn
        self._frame = bytearray(LED_COUNT * 3)
        self._wiring = bytearray(range(LED_COUNT))
        self._palette = bytearray(RHYTHMS + DIM)
        self._phase = self._animated = self._disturbed_at = 0
        self._resend_due = False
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
                value = RGB[colour % DIM % _COLOURS * 3 + channel]
                scale = 1536 if colour & DIM else 256
                at = colour * 3 + place
                # Rounded up, so that a dim colour keeps every channel that it has.
                self._palette[at] = -(-value * _MATRIX_LEVELS[brightness] // scale)
                self._palette[PIP_BANK + at] = -(-value * _PIP_LEVELS[brightness] // scale)

    def fade(self, stage: int) -> None:
        self._strength = _STRENGTHS[stage]
        self.send(ticks_ms())
        self.resend_later()

    def resend_later(self) -> None:
        """Send the frame again when all is quiet: a key, the port or a flash write may have garbled it."""
        self._resend_due = True
        self._disturbed_at = ticks_ms()

    def due(self, now: int) -> bool:
        """Whether to send now: the quiet has come, or something that blinks has reached its next phase."""
        if self._resend_due and ticks_diff(now, self._disturbed_at) >= _QUIET_MS:
            self._resend_due = False
            return True
        return self._strength != 0 and (now >> _PHASE_SHIFT ^ self._phase) & self._animated != 0

    def show(self, now: int) -> None:
        label_keys(self._cells, LABELS, self._key_colours, ROW_KEYS)
        copy(self._shown, 0, self._cells, 0, LED_COUNT)
        self.send(now)
        self.resend_later()

    def acknowledge(self, key: int, now: int) -> None:
        """Light the LEDs nearest to a key at once, over the picture that is showing and until the next."""
        if key == CAPSTONE:
            fill(self._shown, 0, PIP_COUNT, SAND)
        elif key < ROW_KEYS:
            fill(self._shown, LABELS + 2 * key, LABELS + 2 * key + 2, WHITE)
        else:  # a top corner of the matrix
            self._shown[PIP_COUNT + (0 if key == LEFT or key == BACK else MATRIX_WIDTH - 1)] = SAND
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
