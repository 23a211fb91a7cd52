"""Turns bouncing switches into presses.

A press counts at its first edge, and the key must then stay open for a while before it counts again.
No Python runs during a flash erase, so an interrupt latches a tap that began and ended inside one.
"""

from time import sleep_us

from machine import Pin, mem32

from pyramid_rules.compat import const, micropython, ptr8

from .clock import ticks_diff, ticks_ms
from .pins import KEY_PINS, SHAKE_PIN
from .pixels import lowest_bit

SHAKE = const(13)  # the shake switch is scanned as one more key
GPIO_IN = const(0x3FF4403C)
GPIO_IN_HIGH = const(0x3FF44040)
_RELEASE_MS = const(25)  # longer than a worn switch chatters
_BLIND_MS = const(20)  # after a shorter gap, a latch that no scan confirms is noise on a pad's cord

_GPIOS = bytes(KEY_PINS + (SHAKE_PIN,))


@micropython.viper
def _closed_keys(low: int, high: int, gpios: object, count: int) -> int:
    pins = ptr8(gpios)
    closed = 0
    while count:
        count -= 1
        gpio = pins[count]
        level = low >> gpio if gpio < 32 else high >> gpio - 32
        closed = closed << 1 | level & 1 ^ 1
    return closed


class Keys:
    def __init__(self) -> None:
        self.closed = 0  # a bit for each key, as last sampled
        self.down = 0  # the same, debounced
        self._pressed = self.latched = self._opening = 0
        self._opened_at = [0] * len(_GPIOS)
        self._scanned_at = 0
        self._low = self._high = -1
        self._low_mask = sum(1 << gpio for gpio in _GPIOS if gpio < 32)
        self._high_mask = sum(1 << gpio - 32 for gpio in _GPIOS if gpio >= 32)
        self._pins = [Pin(gpio, Pin.IN, Pin.PULL_UP) for gpio in _GPIOS]
        for key in range(SHAKE):
            self._pins[key].irq(self._latch, Pin.IRQ_FALLING)
        sleep_us(2000)  # the weak pull-ups must first charge the pads' cords
        self.resync()

    def _latch(self, pin: Pin) -> None:
        self.latched |= 1 << self._pins.index(pin)

    def sample(self) -> int:
        """A bit for each key that is closed at this instant."""
        low = mem32[GPIO_IN] & self._low_mask
        high = mem32[GPIO_IN_HIGH] & self._high_mask
        if low != self._low or high != self._high:
            self._low = low
            self._high = high
            self.closed = _closed_keys(low, high, _GPIOS, len(_GPIOS))
        return self.closed

    def resync(self) -> None:
        """Forget what happened while nobody scanned. Keys closed now must be released before they count."""
        self.down = self.sample()
        self._pressed = self.latched = self._opening = 0
        self._scanned_at = ticks_ms()

    def scan(self, now: int) -> int:
        """The next key newly pressed, or -1."""
        latched = self.latched
        self.latched = 0
        closed = self.sample()
        seen = closed | latched if ticks_diff(now, self._scanned_at) > _BLIND_MS else closed
        self._scanned_at = now
        self._pressed |= seen & ~self.down
        self.down |= seen
        self._opening &= ~closed
        if self.down != closed:
            self._release(self.down & ~closed, now)
        if not self._pressed:
            return -1
        key = lowest_bit(self._pressed)
        self._pressed ^= 1 << key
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
