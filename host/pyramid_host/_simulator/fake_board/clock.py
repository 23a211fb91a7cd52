"""Virtual time, in microseconds, and the things that are due to happen in it."""

import heapq

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

NEVER = 1 << 62
TICKS_MASK = 0x3FFFFFFF
WRAP_US = (TICKS_MASK + 1) * 1000  # the uptime at which `ticks_ms` and `ticks_us` wrap together
_LEFT_ALONE_US = 60_000_000
_IDLE_AFTER_US = 1_000_000
_LONGEST_OVERSLEEP_US = 500_000
_OVERSLEEP_SHARE = 32
_WAKE_EARLY_US = 50_000  # so that the firmware has caught up with the time before anyone looks


class Clock:
    def __init__(self) -> None:
        self.now_us = 0
        self.next_due_us = NEVER
        self.stalled_us = 0  # how much of the time so far the firmware was held up by flash or a stuck bus
        self.last_activity_us = 0  # when a key, a light, a note, a pixel, the flash or the port last changed
        self.deadlines: list[Deadline] = []
        self._last_event_us = 0
        self._events: list[tuple[int, int, Callable[[], object]]] = []
        self._event_count = 0

    def at(self, time_us: int, action: "Callable[[], object]") -> None:
        self._event_count += 1
        heapq.heappush(self._events, (time_us, self._event_count, action))
        self.next_due_us = self._events[0][0]

    def mark_activity(self) -> None:
        self.last_activity_us = self._last_event_us = self.now_us

    def mark_drawing(self) -> None:
        """What still blinks a minute after anything else has happened need not keep time."""
        if self.now_us - self._last_event_us < _LEFT_ALONE_US:
            self.last_activity_us = self.now_us

    def end_of_sleep_us(self, duration_us: int, key_is_held: bool) -> int:
        """When nothing has changed for long, a sleep is stretched to skip ahead."""
        end_us = self.now_us + duration_us
        idle_us = self.now_us - self.last_activity_us
        if idle_us <= _IDLE_AFTER_US or key_is_held:
            return end_us
        stretched_us = self.now_us + min(idle_us // _OVERSLEEP_SHARE, _LONGEST_OVERSLEEP_US)
        return max(end_us, min(stretched_us, self.next_due_us - _WAKE_EARLY_US))

    def advance_to(self, time_us: int, stalled: bool = False) -> None:
        """Run the actions that fall due. One may suspend the caller while other code moves the clock."""
        events = self._events
        while True:
            due = self.next_due_us <= time_us
            step_us = (self.next_due_us if due else time_us) - self.now_us
            if step_us > 0:
                self.now_us += step_us
                if stalled:
                    self.stalled_us += step_us
            if not due:
                return
            action = heapq.heappop(events)[2]
            self.next_due_us = events[0][0] if events else NEVER
            action()


class Deadline:
    """A time that the clock knows of, so that a rig can set both back before they outgrow 31 bits."""

    def __init__(self, clock: Clock) -> None:
        self.us = 0
        clock.deadlines.append(self)
