"""Lets the firmware judge a slap race by each touch's own time.

Its race polls the pins and never returns meanwhile, and a page that waited for it would get no touches.
So the race is broken off once the signal is given, and the device's clock stands still while the touches are
gathered. Then it is run again, with each touch arriving on the device's clock as it did on the page's.
"""

from pyramid_device.boards.devkit.slap_race import _BEEP_US, _LONGEST_US  # the build writes in their values

from ..._simulator.fake_board.devkit import KEY_PINS
from ..._simulator.fake_board.hand import SHORTEST_PRESS_US
from ..._simulator.fake_board.parts.piezo import Note

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from ..._simulator.fake_board.board import Board
    from ..._simulator.fake_board.hand import Hand

_FIRST_POLL_US = 200


class RaceOpened(BaseException):
    """Unwinds the firmware's loop."""


class Slaps:
    def __init__(self, board: "Board", hand: "Hand", notes: list[Note], device: "Any") -> None:
        self.racers: set[str] = set()  # their keys, for as long as a race is open
        self.signal_ms = 0.0  # on the page's clock
        self._board, self._hand, self._notes, self._device = board, hand, notes, device
        new_timer = device.board.slap_timer

        def slap_timer(*arguments: object) -> object:
            if timer := new_timer(*arguments):
                poll = timer._poll
                timer._poll = lambda gpios: self._replay(poll, gpios) if self.racers else self._open(gpios)
            return timer

        device.board.slap_timer = slap_timer

    def _open(self, gpios: int) -> None:
        self.racers = {key for key, gpio in KEY_PINS.items() if key.isdigit() and gpios >> gpio & 1}
        self._notes.append(Note(self._board.clock.now_us + _BEEP_US, 0, 0))
        raise RaceOpened

    def left_ms(self, now_ms: float) -> float:
        """How much longer a touch could still matter."""
        pressed = {str(key) for key, press, _ in self._hand.waiting if press}
        if self.racers <= pressed or "ok" in pressed or "back" in pressed:
            return 0
        return max(self.signal_ms + _LONGEST_US / 1000 - now_ms, 0)

    def judge(self) -> None:
        try:
            self._device.panel.screen._run_race()
        finally:
            self.racers = set()
        self._device.panel.redraw()
        self._device.save()

    def _replay(self, poll: "Callable[[int], int]", gpios: int) -> int:
        clock, move = self._board.clock, self._board.switches.move
        free_us: dict[object, int] = {}
        for key, press, at_ms in self._hand.waiting:
            at_us = _FIRST_POLL_US + round((at_ms - self.signal_ms) * 1000)
            at_us = max(at_us, free_us.get(key, _FIRST_POLL_US))
            free_us[key] = at_us + SHORTEST_PRESS_US
            clock.at(clock.now_us + at_us, lambda key=key, press=press: move(key, press))  # type: ignore[misc]
        self._hand.waiting.clear()
        ending = poll(gpios)
        self._notes.clear()  # the signal was heard the first time
        return ending
