"""Contacts to ground that bounce."""

import random

from ..clock import Clock

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

BOUNCE_US = 2000
_BOUNCES_PER_MS = 2


class Switches:
    def __init__(self, clock: Clock) -> None:
        self.fitted: dict[str, int] = {}  # the GPIO of each switch that works, by its name
        self.bounce_us = BOUNCE_US
        self.randint: Callable[[int, int], int] = random.randint
        self.closed = [0, 0]  # a bit for each GPIO that is grounded right now, as in the two input registers
        self.pressed: set[str] = set()
        self.on_edge: Callable[[int, bool], None] | None = None  # called with the GPIO and whether it closed
        self._clock = clock
        self._movements: dict[int, int] = {}

    def jam(self, name: str) -> None:
        if name in self.fitted:
            gpio = self.fitted.pop(name)
            self.closed[gpio >> 5] |= 1 << (gpio & 31)

    def move(self, name: str, press: bool) -> None:
        """Make the first edge now, and chatter for up to `bounce_us` after it."""
        if (name in self.pressed) == press:
            return
        self.pressed ^= {name}
        if name not in self.fitted:
            return
        gpio = self.fitted[name]
        self._movements[gpio] = self._movements.get(gpio, 0) + 1
        self.contact(gpio, press)
        if self.bounce_us > 1:
            bounces = self.randint(1, 1 + self.bounce_us * _BOUNCES_PER_MS // 1000)
            delays = sorted(self.randint(1, self.bounce_us) for _ in range(2 * bounces))
            for index, delay_us in enumerate(delays):
                self._chatter_after(delay_us, gpio, press == (index % 2 == 1))

    def _chatter_after(self, delay_us: int, gpio: int, closed: bool) -> None:
        movement = self._movements[gpio]

        def chatter() -> None:
            if movement == self._movements[gpio]:
                self.contact(gpio, closed)

        self._clock.at(self._clock.now_us + delay_us, chatter)

    def contact(self, gpio: int, closed: bool) -> None:
        """Make one edge, with no bounce of its own."""
        bit = 1 << (gpio & 31)
        if bool(self.closed[gpio >> 5] & bit) != closed:
            self.closed[gpio >> 5] ^= bit
            self._clock.mark_activity()
            if self.on_edge:
                self.on_edge(gpio, closed)
