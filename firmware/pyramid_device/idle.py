"""Dims the panel when it is left alone, and then darkens it, since an OLED burns in."""

from time import sleep_ms

from pyramid_rules.compat import const, once

from .drivers.clock import ticks_diff, ticks_ms

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .device import Device

_BRIGHT = const(0)
_DARK = const(2)
_AFTER_MS = const((600_000, 3_600_000))  # since a key was last used, the end of the bright and the dim stage
_CHORD_MS = const(50)  # a hand that feels for a dark panel lands on several keys


class Idle:
    @once
    def __init__(self, device: "Device") -> None:
        self.stage = _BRIGHT
        self._device = device
        self._since = ticks_ms()

    def wake(self) -> None:
        self._since = ticks_ms()
        self._device.leds.resend_later()
        if self.stage:
            self._enter(_BRIGHT)

    def keep_time(self, now: int) -> int:
        """Returns how long ago a key was used. Darkness has no end, so the clock's wrap does no harm."""
        quiet_ms = ticks_diff(now, self._since)
        if self.stage != _DARK and quiet_ms >= _AFTER_MS[self.stage]:
            self._enter(self.stage + 1)
        return quiet_ms

    def woken(self, now: int) -> bool:
        """Watch the keys of a resting panel. A press on a dark one only wakes it."""
        keys = self._device.keys
        key = keys.scan(now)
        if key < 0:
            return False
        dark = self.stage == _DARK
        self.wake()
        if dark:
            sleep_ms(_CHORD_MS)
            keys.resync()
        else:
            keys.pressed |= 1 << key
        return True

    def _enter(self, stage: int) -> None:
        self.stage = stage
        self._device.board.fade(stage)
