"""Times a slap race by polling the keys, with the rest of the device standing still.

One register read samples all eight keys at one instant. A key is timed at its first edge. That edge may
be briefer than one pass, so the keys' interrupt latch is read too, but a latch that no sample confirms is
noise. Keys first seen in the same pass are tied, and their order is drawn by lot.
"""

from time import sleep_ms

from pyramid_rules.compat import const

from ...drivers.chip import gpio_bit, low_gpios
from ...drivers.clock import ticks_diff, ticks_us
from ...ui.keys import ALL_SLAPPED, BACK, OK, ROW_KEYS, TIMED_OUT
from .pins import KEY_PINS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...device import Device
    from .keys import Keys

_LONGEST_US = const(5_000_000)
_SETTLE_US = const(25_000)  # longer than a worn switch chatters
_BEEP_US = const(100_000)
_BEEP_PITCH = const(130)
_BITS = [1 << gpio_bit(gpio) for gpio in KEY_PINS]  # masks here have a bit for each GPIO
_CLOSING = _BITS[OK] | _BITS[BACK]
# For each half of the row, the GPIOs of every combination of its four keys: a loop would slow each pass.
_LEFT_HALF = [sum(_BITS[key] for key in range(4) if keys >> key & 1) for keys in range(16)]
_RIGHT_HALF = [sum(_BITS[key + 4] for key in range(4) if keys >> key & 1) for keys in range(16)]


def _gpios(row_keys: int) -> int:
    return _LEFT_HALF[row_keys & 15] | _RIGHT_HALF[row_keys >> 4 & 15]


class SlapRace:
    def __init__(self, device: "Device", keys: "Keys", tick_us: int) -> None:
        self._device = device
        self._keys = keys
        self._tick_us = tick_us
        self.count = 0
        self.pressed_early = 0  # a bit for each key that closed while the signal was being drawn
        self.order = [0] * ROW_KEYS  # the first `count` are the seats that slapped
        self.times = [0] * ROW_KEYS  # by seat, in the rules' ticks

    def run(self, racers: int) -> int:
        """Show the panel and race the seats of this mask. Returns OK, BACK, TIMED_OUT or ALL_SLAPPED."""
        device = self._device
        device.panel.flush()
        device.sound.tone(_BEEP_PITCH)
        ending = self._poll(_gpios(racers))
        device.sound.stop()
        sleep_ms(_SETTLE_US // 1000)  # or the last key's bounce would be a new press
        device.keys.resync()
        return ending

    def _poll(self, racers: int) -> int:
        keys = self._keys
        watched = racers | _CLOSING
        held = keys.sample() | keys.down | keys.latched
        self.pressed_early = held & ~keys.down
        early = _gpios(held) | (held >> OK & 1) * _BITS[OK] | (held >> BACK & 1) * _BITS[BACK]
        timed = 0  # seen or latched, and given a time
        confirmed = 0  # of those, seen closed in a sample
        doubted = 0  # timed before the last review; still unconfirmed at the next, they were noise
        lately = 0  # seen or latched since the last review
        keys.latched = last_ticks = 0
        review_at = _SETTLE_US
        began = ticks_us()
        while True:
            closed = low_gpios(watched)
            elapsed = ticks_diff(ticks_us(), began)
            # Handlers run one at a time, lowest pin first, so go on for as long as they bring new keys.
            heard = 0
            while keys.latched:
                latched, keys.latched = keys.latched, 0
                latched = _gpios(latched) & ~(heard | timed)
                if not latched:
                    break
                heard |= latched
            edges = closed | heard
            if edges:
                lately |= edges
                fresh = edges & racers & ~(early | timed)
                if fresh:
                    timed |= fresh
                    last_ticks = max(last_ticks + 1, elapsed // self._tick_us)
                    self._note_time(fresh, last_ticks)
                confirmed |= closed & timed
                closed &= _CLOSING & ~early
                if closed or confirmed == racers:
                    break
            if elapsed >= review_at:
                if elapsed >= _LONGEST_US:
                    break
                if elapsed >= _BEEP_US:
                    self._device.sound.tone(0)
                review_at = min(elapsed + _SETTLE_US, _LONGEST_US)
                early &= lately  # a key held early counts again once it has been quiet for a whole review
                lately = 0
                timed &= confirmed | ~doubted
                doubted = timed
        self._put_in_order(confirmed)
        if closed:
            return BACK if closed & _BITS[BACK] else OK
        return ALL_SLAPPED if confirmed == racers else TIMED_OUT

    def _note_time(self, gpios: int, ticks: int) -> None:
        for seat in range(ROW_KEYS):
            if gpios & _BITS[seat]:
                self.times[seat] = ticks

    def _put_in_order(self, slapped: int) -> None:
        """An insertion sort that puts each seat at a random place among its equals: a fair shuffle."""
        order = self.order
        times = self.times
        self.count = 0
        for seat in range(ROW_KEYS):
            if slapped & _BITS[seat]:
                earlier = tied = 0
                for index in range(self.count):
                    earlier += times[order[index]] < times[seat]
                    tied += times[order[index]] == times[seat]
                place = earlier + self._device.dice.below(tied + 1)
                for index in range(self.count, place, -1):
                    order[index] = order[index - 1]
                order[place] = seat
                self.count += 1
