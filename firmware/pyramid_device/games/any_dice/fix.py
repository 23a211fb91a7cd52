"""The way to all that allocates in Any dice. Each part is loaded only when it is picked."""

from pyramid_rules.any_dice.rules import REFILL

from ... import modules
from ...menus.fixer import Fixer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ...ui.screen import Item


class Fix(Fixer):
    def menu_items(self) -> "list[Item]":
        if self.rules.over():
            return []
        items: list[Item] = [(b"Change dice", lambda: self.choice().show())]
        if self.rules.drawn():
            items.append((b"Refill the bag", self._refill))
        if self.names:
            items.append((b"Points for anyone", lambda: self._sheet().ask_gainer()))
            items.append(
                (b"End the game", lambda: modules.load("games.any_dice.ending").Ending(self.device).show())
            )
            items.append((b"Fix", lambda: self._sheet().show()))
        return items

    def opening(self) -> "list[int] | None":
        """The same dice, or again none."""
        if self.rules.chosen():
            from .describe import moves_in

            return list(moves_in(modules.load("games.any_dice.sets").in_use(self.rules)))
        return [] if self.device.match.count or self.device.match.set_up else None

    def choice(self) -> "Any":
        return modules.load("games.any_dice.choice").Choice(self.device)

    def show_chart(self) -> None:
        modules.load("games.any_dice.chart").Chart(self)

    def start_afresh(self) -> None:
        self.choice().use(modules.load("games.any_dice.sets").in_use(self.rules))

    def _sheet(self) -> "Any":
        return modules.load("games.any_dice.sheet").Sheet(self.device)

    def _refill(self) -> None:
        if self.play(REFILL):
            self.device.panel.notice(b"The bag is full again")
