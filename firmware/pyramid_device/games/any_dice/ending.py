"""Ending a game at the Scores level: by its scores, or with its winners named (A9)."""

from pyramid_rules.any_dice import Rules
from pyramid_rules.any_dice.rules import END, WIN, move_of

from ...menus.fixer import Fixer
from ...menus.widgets import NONE, Confirm, Menu, call, some_of
from ...ui.keys import OK, RIGHT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...ui.legend import Legend
    from ...ui.screen import Item


class _Winners(Menu):
    """Each seat's key marks it, or takes its mark off."""

    def __init__(self, ending: "Ending") -> None:
        items: list[Item] = [(name, ending.show) for name in ending.names]
        super().__init__(ending.device, b"Mark the winners", items, ending.show, NONE, range(len(items)))
        self._ending = ending

    def repeats(self) -> bool:
        return False

    def step(self, by: int) -> None:
        if by > 0:
            self.accept()

    def press_row(self, key: int) -> None:
        if key < len(self.items):
            self._ending.marked ^= 1 << key

    def label(self, index: int) -> bytes:
        name = self.items[index][0]
        return b"*" + name[:7] if self._ending.marked >> index & 1 else name

    def accept(self) -> None:
        if self._ending.marked:
            self._ending.confirm_winners(self._ending.marked)
        else:
            self.refuse(b"First mark who won")

    def offer_more(self, legend: "Legend") -> None:
        if self._ending.marked:
            legend.offer(RIGHT, b"done")
            legend.offer(OK, b"done")


class Ending(Fixer):
    rules: Rules
    marked = 0  # a bit for each seat

    def show(self) -> None:
        """With no points on the sheet, the best score would make everyone a winner by mistake."""
        items: list[Item] = [
            (b"Pick the winners", call(_Winners, self)),
            (b"Everyone, together", call(self.confirm_winners, (1 << len(self.names)) - 1)),
            (b"Nobody", call(self.confirm_winners, 0)),
        ]
        if any(self.rules.score(seat) for seat in range(len(self.names))):
            best = b"The lowest score" if self.rules.lowest_wins() else b"The highest score"
            items.insert(0, (best, call(self._confirm, END, best + b" wins.", b" Is every score in?")))
        Menu(self.device, b"Who won?", items, self.device.switcher.open_menu, NONE)

    def confirm_winners(self, seats: int) -> None:
        names = [name for seat, name in enumerate(self.names) if seats >> seat & 1]
        who = b"Everyone" if len(names) == len(self.names) else some_of(names, 20) if names else b"Nobody"
        self._confirm(move_of(WIN, 0, seats), who + b" won.", b"")

    def _confirm(self, move: int, result: bytes, question: bytes) -> None:
        if self.device.match.draft:
            question = b" The points entered last are not added yet."
        Confirm(self.device, b"End the game?", result + question, call(self.play, move), self.show)
