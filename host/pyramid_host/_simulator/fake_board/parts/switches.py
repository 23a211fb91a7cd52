"""The keys and the shake switch: contacts to ground that bounce."""

import random
from collections.abc import Callable, Iterable
from functools import partial

from pyramid_device.boards.devkit import pins
from pyramid_device.ui.keys import BACK, CAPSTONE, LEFT, OK, RIGHT, ROW_KEYS

from ..clock import Clock

KEY_PINS = {str(key + 1): pins.KEY_PINS[key] for key in range(ROW_KEYS)} | {
    "left": pins.KEY_PINS[LEFT],
    "right": pins.KEY_PINS[RIGHT],
    "ok": pins.KEY_PINS[OK],
    "back": pins.KEY_PINS[BACK],
    "capstone": pins.KEY_PINS[CAPSTONE],
}
KEYS = tuple(KEY_PINS)
SWITCH_PINS = KEY_PINS | {"shake": pins.SHAKE_PIN}

BOUNCE_US = 2000
_BOUNCES_PER_MS = 2


class Switches:
    def __init__(self, clock: Clock, rng: random.Random) -> None:
        self.bounce_us = BOUNCE_US
        self.closed = 0  # a bit for each GPIO that a contact grounds right now
        self.pressed: set[str] = set()
        self.on_edge: Callable[[int, bool], None] | None = None  # called with the GPIO and whether it closed
        self._clock = clock
        self._rng = rng
        self._fitted = set(SWITCH_PINS)
        self._stuck: set[str] = set()
        self._movements = dict.fromkeys(SWITCH_PINS, 0)

    def fit_only(self, names: Iterable[str]) -> None:
        self._fitted = set(names)

    def jam(self, name: str) -> None:
        self._stuck.add(name)
        self.closed |= 1 << SWITCH_PINS[name]

    def move(self, name: str, press: bool) -> None:
        """Make the first edge now, and chatter for up to `bounce_us` after it."""
        pin = SWITCH_PINS[name]
        if (name in self.pressed) == press:
            return
        self.pressed ^= {name}
        if name in self._stuck or name not in self._fitted:
            return
        self._movements[name] += 1
        movement = self._movements[name]
        self.contact(pin, press)
        if self.bounce_us > 1:
            bounces = self._rng.randint(1, 1 + self.bounce_us * _BOUNCES_PER_MS // 1000)
            delays = sorted(self._rng.randint(1, self.bounce_us) for _ in range(2 * bounces))
            for index, delay_us in enumerate(delays):
                chatter = partial(self._chatter, name, movement, press == (index % 2 == 1))
                self._clock.at(self._clock.now_us + delay_us, chatter)

    def _chatter(self, name: str, movement: int, closed: bool) -> None:
        if movement == self._movements[name]:
            self.contact(SWITCH_PINS[name], closed)

    def contact(self, pin: int, closed: bool) -> None:
        """Make one edge, with no bounce of its own."""
        if bool(self.closed >> pin & 1) != closed:
            self.closed ^= 1 << pin
            self._clock.mark_activity()
            if self.on_edge:
                self.on_edge(pin, closed)
