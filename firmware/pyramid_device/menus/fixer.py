"""What the games' Fix menus share. Each fix is a move, so it is saved and can be undone.

A question opens on the present answer, or on none, so that pressing OK through it changes nothing.
"""

from .. import moves
from .widgets import NONE, Menu, NumberEntry, call, choose

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Sequence
    from typing import Any

    from ..device import Device
    from ..ui.screen import Item


class Fixer:
    """A game's `fix` module exports one subclass, named `Fix`."""

    def __init__(self, device: "Device") -> None:
        self.device = device
        self.screen: Any = device.switcher.home  # None if it gives way to menus
        self.rules = device.match.rules
        self.back: Callable[[], object] = self.show  # where Back leads from a question
        self.names = device.match.names[: self.rules.seats()]

    def menu_items(self) -> "list[Item]":
        return [] if self.rules.over() else [(b"Fix", self.show)]

    def show(self) -> None:
        """Open the Fix menu itself."""
        raise NotImplementedError

    def opening(self) -> "list[int] | None":
        """The moves that set up another game like this one, if its header does not say it all."""
        return None

    def ask(self, title: bytes, labels: "Sequence[bytes]", then: "Callable[[int], object]") -> None:
        choose(self.device, title, labels, then, self.back, NONE)

    def ask_by_key(
        self,
        title: bytes,
        labels: "Iterable[tuple[int, bytes]]",
        then: "Callable[[int], object]",
        present: int = NONE,
        first: int = 0,
    ) -> None:
        """Offer values with their labels, each on its own key. The value `first` is on key 1."""
        values: list[int] = []
        items: list[Item] = []
        for value, label in labels:
            values.append(value)
            items.append((label, self.leave if value == present else call(then, value)))
        at = values.index(present) if present in values else NONE
        Menu(self.device, title, items, self.back, at, [value - first for value in values])

    def ask_seat(
        self,
        title: bytes,
        then: "Callable[[int], object]",
        present: int = NONE,
        listed: "Callable[[int], object]" = lambda seat: True,
        nobody: bytes = b"",
    ) -> None:
        """With a label for `nobody`, that is offered too, as the seat after the last."""
        labels = [(seat, name) for seat, name in enumerate(self.names) if listed(seat)]
        self.ask_by_key(title, labels + [(len(self.names), nobody)] if nobody else labels, then, present)

    def ask_number(
        self, title: bytes, present: int, lowest: int, highest: int, then: "Callable[[int], object]"
    ) -> None:
        def done(number: int) -> None:
            if number == shown:
                self.leave()
            else:
                then(number)

        shown = min(max(present, lowest), highest)
        NumberEntry(self.device, title, shown, lowest, highest, done, self.back)

    def leave(self) -> None:
        self.device.switcher.return_to_game()
        self.device.panel.notice(b"Nothing changed")

    def play(self, move: int) -> bool:
        return moves.fix(self.device, move) == b"ok"
