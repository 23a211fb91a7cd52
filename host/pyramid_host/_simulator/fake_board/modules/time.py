"""The `time` module. Its ticks wrap at 2**30."""

from ..chip import CALL_US, Chip
from ..clock import TICKS_MASK

_HALF_PERIOD = 1 << 29


def ticks_diff(later: int, earlier: int) -> int:
    ahead = later - earlier & TICKS_MASK
    return ahead if ahead < _HALF_PERIOD else ahead - TICKS_MASK - 1


def ticks_add(ticks: int, delta: int) -> int:
    if not -_HALF_PERIOD < delta < _HALF_PERIOD:
        raise OverflowError("ticks interval overflow")
    # Subtracting first keeps the sum a small integer.
    return (ticks - TICKS_MASK - 1 if delta > 0 else ticks) + delta & TICKS_MASK


def whole(number: int) -> int:
    if not isinstance(number, int):
        raise TypeError("can't convert to int")
    return number


def members(chip: Chip) -> dict[str, object]:
    return {
        "sleep_ms": lambda duration: chip.sleep(max(CALL_US, whole(duration) * 1000)),
        "sleep_us": lambda duration: chip.wait_for_bus(max(CALL_US, whole(duration))),
        "ticks_add": ticks_add,
        "ticks_diff": ticks_diff,
        "ticks_ms": chip.ticks_ms,
        "ticks_us": chip.ticks_us,
    }
