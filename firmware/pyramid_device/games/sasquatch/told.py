"""A slap race as the players tell it, on a board that cannot time one."""

from pyramid_rules.sasquatch.rules import MOST_SEATS

from ...ui.keys import BACK, OK
from ...ui.lights import SEAT_COLOURS
from ...ui.pixels import lowest_bit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...ui.legend import Legend
    from ...ui.text import Text


class ToldRace:
    """Its result reads like a slap timer's, with no times."""

    pressed_early = 0

    def __init__(self, names: list[bytes]) -> None:
        self.count = 0
        self.order = [0] * MOST_SEATS
        self.times = bytes(MOST_SEATS)
        self.waiting = 0  # a bit for each racer who has not been named
        self._names = names

    def begin(self, racers: int) -> None:
        self.count, self.waiting = 0, racers

    def add(self, seat: int) -> None:
        """One who is left alone is last, with a slap or without (S7)."""
        self.order[self.count] = seat
        self.count += 1
        self.waiting ^= 1 << seat
        if self.waiting and not self.waiting & self.waiting - 1:
            self.add(lowest_bit(self.waiting))

    def draw(self, text: "Text", opener: int) -> None:
        text.headline().put(b"Who slapped next?" if self.count else b"Who slapped first?")
        text.line(2).put(self._names[opener]).put(b"'s Sasquatch")
        if self.count:
            text.line(3).put(b"After ").put(self._names[self.order[self.count - 1]])
        else:
            text.line(3, 3).put(b"This screen cannot time a race, so you say the order")

    def offer(self, legend: "Legend", seats: int) -> None:
        for seat in range(seats):
            legend.tint(seat, SEAT_COLOURS[seat])
            if self.waiting >> seat & 1:
                legend.offer(seat, self._names[seat], SEAT_COLOURS[seat])
        legend.offer(OK, b"nobody else" if self.count else b"nobody")
        legend.offer(BACK, b"cancel")
