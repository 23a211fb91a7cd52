"""The players' panel, for a board at the far end of two pipes.

Orders are four bytes: a letter and its argument. Reports are a letter, a 16-bit length and that many bytes.
"""

import struct
from pathlib import Path
from typing import BinaryIO

from pyramid_host._simulator.fake_board.clock import Clock
from pyramid_host._simulator.fake_board.devkit import SWITCH_PINS
from pyramid_host._simulator.fake_board.parts.leds import garbled
from pyramid_host._simulator.fake_board.parts.oled import Oled
from pyramid_host._simulator.fake_board.parts.reading import read_lines
from pyramid_host._simulator.simulator import TAP_MS

_RELEASE_MS = 60
_BOUNCE_US = (150, 250)
_LONGEST_WAIT_US = 0xFFFFFF
_PAGE_GAP_MS = 15  # with no page for this long, none is waiting
_MOST_SETTLING_GAPS = 8  # an animation never stops sending pages


class WiredPanel:
    def __init__(self, orders: BinaryIO, reports: BinaryIO) -> None:
        self.oled = Oled(Clock(), "ssd1309")
        self.leds = b""  # the last frame, as the chain took it
        self._orders = orders
        self._reports = reports
        self.now_us = 0  # the time waited, which leaves out the flash's

    def down(self, key: str | int) -> None:
        self._bounce(SWITCH_PINS[str(key)], 0)

    def up(self, key: str | int) -> None:
        self._bounce(SWITCH_PINS[str(key)], 1)

    def hold(self, key: str | int, duration_ms: float) -> None:
        self.down(key)
        self.wait(duration_ms)
        self.up(key)
        self.wait(_RELEASE_MS)

    def tap(self, key: str | int) -> None:
        self.hold(key, TAP_MS)

    def wait(self, duration_ms: float) -> None:
        left_us = round(duration_ms * 1000)
        self.now_us += left_us
        while left_us > 0:
            self._order(b"W", min(left_us, _LONGEST_WAIT_US))
            left_us -= _LONGEST_WAIT_US
        self._catch_up()

    def text(self) -> list[str]:
        for _ in range(_MOST_SETTLING_GAPS):
            writes = self.oled.writes
            self.wait(_PAGE_GAP_MS)
            if writes == self.oled.writes:
                break
        return read_lines(self.oled.pixels())

    def contact(self, gpio: int, closed: bool) -> None:
        self._order(b"G", gpio | (not closed) << 8)

    def plug_display(self, plugged: bool, address: int = 0x3C, answers: bool = True) -> None:
        self.oled.reset()
        self._order(b"U", address | answers << 8 if plugged else 0)

    def shot(self, path: Path | str) -> None:
        """Pictures are the simulator's job."""

    def _bounce(self, gpio: int, level: int) -> None:
        self.contact(gpio, not level)
        for delay_us in _BOUNCE_US:
            level = 1 - level
            self._order(b"W", delay_us)
            self.contact(gpio, not level)

    def _order(self, verb: bytes, argument: int = 0) -> None:
        self._orders.write(verb + argument.to_bytes(3, "little"))

    def _catch_up(self) -> None:
        """Take the board's reports until it has carried out every order."""
        self._order(b"K")
        self._orders.flush()
        while len(head := self._reports.read(3)) == 3:
            kind, length = struct.unpack("<cH", head)
            if kind == b"K":
                return
            self._take(kind, self._reports.read(length))
        raise EOFError

    def _take(self, kind: bytes, payload: bytes) -> None:
        if kind == b"I":
            self.oled.receive(payload)
        elif kind in (b"L", b"D"):  # a frame, or one that was disturbed
            self.leds = payload if kind == b"L" else garbled(payload)
