"""The menus of the score sheet: points out of turn, and fixes."""

from pyramid_rules.any_dice import Rules
from pyramid_rules.any_dice import rules as core
from pyramid_rules.any_dice.rules import MOST_POINTS, move_of, points_move

from ...menus.fixer import Fixer
from ...menus.widgets import Menu, NumberEntry, call

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...ui.legend import Legend
    from ...ui.screen import Item


class _Points(NumberEntry):
    """Scores can run to thousands, so the two spare keys take larger steps."""

    def press_row(self, key: int) -> None:
        if key == 3 or key == 4:
            self.step(100 if key == 4 else -100)
        else:
            super().press_row(key)

    def offer_row(self, legend: "Legend") -> None:
        super().offer_row(legend)
        legend.group(3, 4, b"-100 +100")
        legend.offer(3, b"-100")
        legend.offer(4, b"+100")


class Sheet(Fixer):
    rules: Rules

    def ask_gainer(self) -> None:
        self.back = self.device.switcher.open_menu
        self.ask_seat(b"Points for whom?", lambda seat: self.ask_points(b"Points for ", core.ADD, seat, 0))

    def ask_points(self, title: bytes, verb: int, seat: int, present: int) -> None:
        def done(points: int) -> None:
            if points == present:
                self.leave()
            else:
                self.play(points_move(verb, seat, points))

        _Points(self.device, title + self.names[seat], present, -MOST_POINTS, MOST_POINTS, done, self.back)

    def show(self) -> None:
        items: list[Item] = [
            (b"Whose turn", call(self.ask_seat, b"Whose turn is it?", self.fix_turn, self.rules.turn())),
            (b"A score", call(self.ask_seat, b"Whose score?", self.ask_score)),
        ]
        Menu(self.device, b"Fix", items, self.device.switcher.open_menu)

    def fix_turn(self, seat: int) -> None:
        self.play(move_of(core.FIX_TURN, seat))

    def ask_score(self, seat: int) -> None:
        self.ask_points(b"Score of ", core.FIX_SCORE, seat, self.rules.score(seat))
