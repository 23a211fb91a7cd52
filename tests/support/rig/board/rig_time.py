"""The board's `time`, on the virtual clock: its ticks wrap at 2**30, where the unix port's do at 2**62."""

from rig_wires import TICKS_MAX

_HALF = 1 << 29
_OVERSLEEP_US = 28_000  # idle passes are all alike, so most are skipped until the next order is due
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
        return self._wires.ms

    def ticks_us(self):
        self._wires.spend(_READING_US)
        return self._wires.us

    def sleep_ms(self, ms):
        wires = self._wires
        wires.slept_us += ms * 1000
        wires.spend(max(ms * 1000, min(wires.allowed_us, _OVERSLEEP_US)))

    def sleep_us(self, us):
        self._wires.bus_us += us
        self._wires.spend(us)


def ticks_add(ticks, delta):
    if not -_HALF < delta < _HALF:
        raise OverflowError("ticks interval overflow")
    return (ticks - TICKS_MAX - 1 if delta > 0 else ticks) + delta & TICKS_MAX


def ticks_diff(later, earlier):
    ahead = later - earlier & TICKS_MAX
    return ahead if ahead < _HALF else ahead - TICKS_MAX - 1
