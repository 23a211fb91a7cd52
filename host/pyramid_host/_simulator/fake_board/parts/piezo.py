"""The piezo, which logs the notes that it plays."""

from collections import namedtuple

from ..clock import Clock

# A note sounds until the next one. Its duty is out of 65535, and 0 for a rest.
Note = namedtuple("Note", ("time_us", "hertz", "duty"))


class Piezo:
    def __init__(self, clock: Clock) -> None:
        self.notes: list[Note] = []
        self.hertz = 0
        self.duty = 0
        self.masked_us = 0  # how long writes of its duty have kept interrupts masked
        self._clock = clock

    def drive(self, hertz: int, duty: int) -> None:
        if (duty or self.duty) and (hertz, duty) != (self.hertz, self.duty):
            self.notes.append(Note(self._clock.now_us, hertz, duty))
            self._clock.mark_activity()
        self.hertz, self.duty = hertz, duty
