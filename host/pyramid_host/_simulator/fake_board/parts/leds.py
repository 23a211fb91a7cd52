"""The chain of WS2812B LEDs: the pips, then the matrix."""

from collections import namedtuple

from pyramid_device.boards.devkit.layout import led_index
from pyramid_device.boards.devkit.pins import LED_COUNT
from pyramid_device.boards.devkit.power import FRAME_SUM_LIMIT
from pyramid_device.ui.lights import MATRIX_HEIGHT, MATRIX_WIDTH, PIP_COUNT

from ..clock import Clock
from ..wiring import Wiring

TYPE_CHECKING = False
if TYPE_CHECKING:
    Colour = tuple[int, int, int]
else:
    Colour = tuple

_LATCH_US = 280
_ZERO_PULSE_NS = range(220, 381)
_ONE_PULSE_NS = range(580, 1001)
_REFILL_BYTES = 4  # the chip sends from a buffer of 64 bits, and an interrupt refills half at a time

Frame = namedtuple("Frame", ("time_us", "data"))  # the data as sent down the chain


def garbled(frame: bytes) -> bytes:
    """After a late refill the chip sends old bits again, which shifts all that follow."""
    return (frame[: 2 * _REFILL_BYTES] + frame[_REFILL_BYTES:])[: len(frame)]


class Leds:
    def __init__(self, clock: Clock, wiring: Wiring, faults: list[str]) -> None:
        self.frames: list[Frame] = []
        self._clock = clock
        self._faults = faults
        self._late_interrupts = wiring.late_interrupts
        self._fitted_bytes = 3 * (PIP_COUNT if wiring.smallest else LED_COUNT)
        self._channels = [wiring.colour_order.index(letter) for letter in "RGB"]
        self._grid = [
            [led_index(wiring.layout, x, y) for x in range(MATRIX_WIDTH)] for y in range(MATRIX_HEIGHT)
        ]
        self._latch_at_us = 0
        self.reset()

    def reset(self) -> None:
        self.lit = bytes(3 * LED_COUNT)

    def receive(self, data: bytes, timing_ns: tuple[int, ...], started_us: int, disturbed: bool) -> None:
        data, now_us = bytes(memoryview(data)), self._clock.now_us
        too_soon, self._latch_at_us = started_us < self._latch_at_us, now_us + _LATCH_US
        self.frames.append(Frame(now_us, data))
        if sum(data) > FRAME_SUM_LIMIT:
            self._faults.append(f"an LED frame adds up to {sum(data)}, over the limit of {FRAME_SUM_LIMIT}")
        if timing_ns[0] not in _ZERO_PULSE_NS or timing_ns[2] not in _ONE_PULSE_NS:
            self._faults.append(f"WS2812B LEDs cannot read pulses of {timing_ns} ns")
        elif too_soon:
            self._faults.append(f"an LED frame was lost: it began within {_LATCH_US} us of the one before")
        else:
            taken = (garbled(data) if disturbed and self._late_interrupts else data)[: self._fitted_bytes]
            if not self.lit.startswith(taken):
                self.lit = taken + self.lit[len(taken) :]
                self._clock.mark_drawing()

    def _colour(self, index: int) -> Colour:
        red, green, blue = (self.lit[3 * index + channel] for channel in self._channels)
        return red, green, blue

    def pips(self) -> list[Colour]:
        return [self._colour(index) for index in range(PIP_COUNT)]

    def matrix(self) -> list[list[Colour]]:
        return [[self._colour(index) for index in row] for row in self._grid]
