"""Virtual time, in microseconds, and the things that are due to happen in it."""

import heapq
import itertools
from collections.abc import Callable

NEVER = 1 << 62
TICKS_PERIOD = 1 << 30
WRAP_US = TICKS_PERIOD * 1000  # the uptime at which `ticks_ms` and `ticks_us` wrap together
_LEFT_ALONE_US = 60_000_000


class Clock:
    def __init__(self) -> None:
        self.now_us = 0
        self.next_due_us = NEVER
        self.stalled_us = 0  # how much of the time so far the firmware was held up by flash or a stuck bus
        self.last_activity_us = 0  # when a key, a light, a note, a pixel, the flash or the port last changed
        self._last_event_us = 0
        self._events: list[tuple[int, int, Callable[[], None]]] = []
        self._order = itertools.count()

    def at(self, time_us: int, action: Callable[[], None]) -> None:
        heapq.heappush(self._events, (time_us, next(self._order), action))
        self.next_due_us = self._events[0][0]

    def mark_activity(self) -> None:
        self.last_activity_us = self._last_event_us = self.now_us

    def mark_drawing(self) -> None:
        """What still blinks a minute after anything else has happened need not keep time."""
        if self.now_us - self._last_event_us < _LEFT_ALONE_US:
            self.last_activity_us = self.now_us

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
