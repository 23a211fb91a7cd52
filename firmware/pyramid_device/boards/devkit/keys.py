"""Turns bouncing switches into presses.

A press counts at its first edge, and the key must then stay open for a while before it counts again.
No Python runs during a flash erase, so an interrupt latches a tap that began and ended inside one.
"""

from time import sleep_us

from machine import Pin

from pyramid_rules.compat import const, micropython, once, ptr8

from ...drivers.chip import gpio_bit, low_gpios
from ...drivers.clock import ticks_diff, ticks_ms
from ...ui.keys import SHAKE
from ...ui.pixels import lowest_bit
from .pins import KEY_PINS, SHAKE_PIN

_RELEASE_MS = const(25)  # longer than a worn switch chatters
_BLIND_MS = const(20)  # after a shorter gap, a latch that no scan confirms is noise on a pad's cord

_GPIOS = KEY_PINS + (SHAKE_PIN,)
_BITS = bytes(gpio_bit(gpio) for gpio in _GPIOS)


@micropython.viper
def _by_key(gpios: int, bits: object, count: int) -> int:
    """Turn a mask with a bit for each GPIO into one with a bit for each key."""
    places = ptr8(bits)
    keys = 0
    while count:
        count -= 1
        keys = keys << 1 | gpios >> places[count] & 1
    return keys


class Keys:
    @once
    def __init__(self) -> None:
        self.closed = 0  # a bit for each key, as last sampled
        self.down = 0  # the same, debounced
        self.pressed = 0  # the presses that `scan` has yet to return
        self.latched = self._opening = 0
        self._opened_at = [0] * len(_GPIOS)
        self._scanned_at = 0
        self._low = 0  # the same as `closed`, by GPIO
        self._watched = sum(1 << bit for bit in _BITS)
        self._pins = [Pin(gpio, Pin.IN, Pin.PULL_UP) for gpio in _GPIOS]
        for key in range(SHAKE):
            self._pins[key].irq(self._latch, Pin.IRQ_FALLING)
        sleep_us(2000)  # the weak pull-ups must first charge the pads' cords
        self.latched = 0
        self.resync()

    def _latch(self, pin: Pin) -> None:
        self.latched |= 1 << self._pins.index(pin)

    def sample(self) -> int:
        """A bit for each key that is closed at this instant."""
        low = low_gpios(self._watched)
        if low != self._low:
            self._low = low
            self.closed = _by_key(low, _BITS, len(_BITS))
        return self.closed

    def resync(self) -> None:
        """Drop the presses made while nobody scanned. Each key must come to rest to count again."""
        self.down |= self.sample() | self.latched
        self.pressed = self.latched = self._opening = 0
        self._scanned_at = ticks_ms()

    def scan(self, now: int) -> int:
        """The next key newly pressed, or -1."""
        latched = self.latched
        self.latched = 0
        closed = self.sample()
        seen = closed | latched if ticks_diff(now, self._scanned_at) > _BLIND_MS else closed
        self._scanned_at = now
        self.pressed |= seen & ~self.down
        self.down |= seen
        self._opening &= ~closed
        if self.down != closed:
            self._release(self.down & ~closed, now)
        if not self.pressed:
            return -1
        key = lowest_bit(self.pressed)
        self.pressed ^= 1 << key
        return key

    def _release(self, open_keys: int, now: int) -> None:
        while open_keys:
            key = lowest_bit(open_keys)
            bit = 1 << key
            open_keys ^= bit
            if not self._opening & bit:
                self._opening |= bit
                self._opened_at[key] = now
            elif ticks_diff(now, self._opened_at[key]) >= _RELEASE_MS:
                self._opening &= ~bit
                self.down &= ~bit

    def shut_down(self) -> None:
        for key in range(SHAKE):
            self._pins[key].irq(None)
