"""The board's `time`, on the virtual clock: its ticks wrap at 2**30, where the unix port's do at 2**62."""

from rig_wires import TICKS_MAX, add_ticks

_HALF = 1 << 29
_READING_US = 15  # so that a loop that waits for the clock ends


class Time:
    def __init__(self, wires):
        self._wires = wires

    def members(self):
        return {
            "ticks_ms": self.ticks_ms,
            "ticks_us": self.ticks_us,
            "ticks_add": ticks_add,
            "ticks_diff": ticks_diff,
            "sleep_ms": self.sleep_ms,
            "sleep_us": self.sleep_us,
        }

    def ticks_ms(self):
        self._wires.spend(_READING_US)
        return self._wires.ms

    def ticks_us(self):
        self._wires.spend(_READING_US)
        return self._wires.us

    def sleep_ms(self, ms):
        self._wires.slept_us += ms * 1000
        self._wires.spend(ms * 1000)

    def sleep_us(self, us):
        self._wires.bus_us += us
        self._wires.spend(us)


def ticks_add(ticks, delta):
    if not -_HALF < delta < _HALF:
        raise OverflowError("ticks interval overflow")
    return add_ticks(ticks, delta)


def ticks_diff(later, earlier):
    return add_ticks(later - earlier & TICKS_MAX, _HALF) - _HALF
