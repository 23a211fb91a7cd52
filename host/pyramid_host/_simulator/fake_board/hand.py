"""Makes a page's presses on a board, in their order and no faster than the firmware could take a finger's."""

from .board import Board

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .touch_page import Target, TouchPage

SHORTEST_PRESS_US = 20_000
_SHORTEST_PAUSE_US = 70_000
_LONGEST_LOOK_US = 1_000_000
_MOST_WAITING = 64


class Hand:
    def __init__(self, board: Board, screen: "TouchPage | None") -> None:
        self.waiting: list[tuple[Target, bool, float]] = []  # each with its time on the page's clock
        self.last_ms = 0.0  # that of the last one made
        self._board, self._screen = board, screen
        self._free_at_us: dict[object, int] = {}
        self._moved_at_us = 0

    def add(self, target: "Target", press: bool, at_ms: float = 0) -> None:
        if not self.waiting:
            self._moved_at_us = self._board.clock.now_us
        if len(self.waiting) < _MOST_WAITING or not press:
            self.waiting.append((target, press, at_ms))

    def move_next(self, device: "Any", scanned_us: int) -> bool:
        """`scanned_us` is when the firmware last looked at its inputs. Returns whether one was made."""
        if not self.waiting:
            return False
        target, press, at_ms = self.waiting[0]
        screen, now_us = self._screen, self._board.clock.now_us
        switch = screen or target
        if scanned_us < self._free_at_us.get(switch, 0):
            return False
        if screen:
            if press and not screen.takes(device, target) and now_us - self._moved_at_us < _LONGEST_LOOK_US:
                return False
            screen.move(device, target, press)
        else:
            self._board.switches.move(str(target), press)
        del self.waiting[0]
        self._moved_at_us, self.last_ms = now_us, at_ms
        self._free_at_us[switch] = now_us + (SHORTEST_PRESS_US if press else _SHORTEST_PAUSE_US)
        return True
