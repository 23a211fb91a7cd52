"""An XPT2046 and its resistive screen, which bounces, drifts as a finger lands and lifts, and strays."""

from ..board import Board
from ..clock import Deadline

FINGER = "finger"  # the switch that the two sheets make

_WIDTH, _HEIGHT = 240, 320
_FASTEST_HZ = 2_000_000
_LANDING_US = 2500
_LIFTING_US = 12_000
_DRIFT = 600  # in raw steps: a whole button
_JITTER = 12
_STRAY_ONE_IN = 24
_X, _Y, _Z1, _Z2 = 5, 1, 3, 4


class Touch:
    def __init__(self, board: Board, span: tuple[int, int, int, int], crossed: bool, irq: int) -> None:
        self._irq_bit = 1 << irq - 32
        self._board, self._span, self._crossed = board, span, crossed
        self._x = self._y = 0
        self._firm_at, self._off_at = Deadline(board.clock), Deadline(board.clock)
        self._lifting = False
        self._noise = 1
        self._touches = 0
        board.switches.fitted[FINGER] = irq
        board.pull_ups[1] |= self._irq_bit
        self.reset()

    def reset(self) -> None:
        self._board.held_high[1] &= ~self._irq_bit

    def aim(self, x: int, y: int) -> None:
        """Put the finger over a pixel, or slide it there."""
        left, right, top, bottom = self._span
        self._x = left + (right - left) * (2 * x + 1) // (2 * _WIDTH)
        self._y = top + (bottom - top) * (2 * y + 1) // (2 * _HEIGHT)
        if self._crossed:
            self._x, self._y = self._y, self._x

    def land(self, x: int, y: int) -> None:
        self.aim(x, y)
        self._touches += 1
        self._lifting = False
        self._firm_at.us = self._board.clock.now_us + _LANDING_US
        self._board.switches.move(FINGER, True)

    def lift(self) -> None:
        clock, touch = self._board.clock, self._touches
        self._lifting = True
        self._off_at.us = clock.now_us + _LIFTING_US

        def part() -> None:
            if touch == self._touches:
                self._board.switches.move(FINGER, False)

        clock.at(self._off_at.us, part)

    def exchange(self, sent: bytes, answer: "bytearray | None", is_data: int, hertz: int, mode: int) -> None:
        if mode or hertz > _FASTEST_HZ:
            self._board.faults.append(f"the touch controller cannot take {hertz} Hz in mode {mode}")
            return
        bits = 0  # that are still to be shifted out
        stray = 0 if self._random(_STRAY_ONE_IN) else 2 * self._random(_DRIFT) - _DRIFT
        for at in range(len(sent)):
            if answer is not None:
                answer[at] = bits >> 8
            bits = bits << 8 & 0xFFFF
            command = sent[at]
            if command & 0x80:
                bits = min(max(self._convert(command >> 4 & 7, stray), 0), 4095) << 3
                if command & 1:  # the converter stays on, and the IRQ off
                    self._board.held_high[1] |= self._irq_bit
                else:
                    self.reset()

    def deselect(self) -> None:
        """The chip keeps its mode."""

    def _random(self, below: int) -> int:
        self._noise = self._noise * 75 % 65537
        return self._noise % below

    def _convert(self, channel: int, stray: int) -> int:
        now_us = self._board.clock.now_us
        if not self._board.switches.closed[1] & self._irq_bit:
            return 0 if channel == _Z1 else 4095 if channel == _Z2 else self._random(4096)
        if self._lifting:
            slack = _DRIFT - max(self._off_at.us - now_us, 0) * _DRIFT // _LIFTING_US
        else:
            slack = max(self._firm_at.us - now_us, 0) * _DRIFT // _LANDING_US
        if channel == _Z1 or channel == _Z2:
            return 700 - slack if channel == _Z1 else 3400 + slack
        if not self._random(_STRAY_ONE_IN):
            return self._random(4096)
        return (self._x if channel == _X else self._y) - slack + stray + self._random(2 * _JITTER) - _JITTER
