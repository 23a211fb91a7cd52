"""Bikepacking's menu: late players and corrections (B2, B18, B20)."""

from pyramid_rules import bikepacking as bike

from ...menus.fixer import Fixer
from ...menus.widgets import Confirm, Menu, NumberEntry, call

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...ui.screen import Item


class RideFixer(Fixer):
    rules: bike.Rules

    def menu_items(self) -> "list[Item]":
        items: list[Item] = [(b"Fix", self.show)]
        return items if self.rules.over() else items + [(b"Late player", self.ask_to_join)]

    def show(self) -> None:
        riders = self.names[: len(self.names) - self.rules.count(bike.WAITING)]
        items: list[Item] = [(b"Score", call(self.ask, b"Whose score?", riders, self.ask_score))]
        if not self.rules.over():
            items.append((b"Whose turn", call(self.ask, b"Who rolls next?", riders, self.set_turn)))
            items.append((b"Spoon pieces", call(self.ask, b"Whose pieces?", riders, self.ask_pieces)))
        items.append((b"Where the ride ends", self.ask_end))
        Menu(self.device, b"Fix", items, self.device.switcher.open_menu)

    def fix(self, kind: int, seat: int = 0, value: int = 0) -> None:
        if self.play(bike.move_of(kind, seat, value)):
            self.screen.refresh()
            if self.rules.over() or self.rules.phase() == bike.TALLY:  # no news shows there
                self.device.panel.notice(b"Joins after the tally" if kind == bike.JOIN else b"Fixed")

    def ask_to_join(self) -> None:
        device = self.device
        if refusal := self.rules.refusal(bike.JOIN):
            device.switcher.return_to_game()
            self.screen.report(refusal)
            return
        when = b"now" if self.rules.at_dawn() else b"at the next camp"
        question = self.screen.names[len(self.names)] + b" joins " + when + b", with the lowest score?"
        Confirm(device, b"Late player", question, call(self.fix, bike.JOIN), device.switcher.open_menu)

    def set_turn(self, seat: int) -> None:
        self.fix(bike.FIX_TURN, seat)

    def ask_score(self, seat: int) -> None:
        score = self.rules.score(seat)
        self.ask_number(bike.FIX_SCORE, seat, b" score", score, bike.LOWEST_SCORE, bike.HIGHEST_SCORE)

    def ask_pieces(self, seat: int) -> None:
        self.ask_number(bike.FIX_PIECES, seat, b" pieces", self.rules.pieces(seat), 0, bike.MOST_POINTS)

    def ask_number(self, kind: int, seat: int, what: bytes, value: int, lowest: int, highest: int) -> None:
        def done(chosen: int) -> None:
            self.fix(kind, seat, chosen - lowest)

        value = min(max(value, lowest), highest)
        NumberEntry(self.device, self.names[seat] + what, value, lowest, highest, done, self.show)

    def ask_end(self) -> None:
        items: list[Item] = []
        for day in range(bike.FINISH_DAY + 1):
            if not self.rules.refusal(bike.FIX_END, 0, day):
                label = b"The finish" if day == bike.FINISH_DAY else b"Camp %d" % (day + 1)
                label += b" (as set)" if day == self.rules.last_day() else b""
                items.append((label, call(self.fix, bike.FIX_END, 0, day)))
        Menu(self.device, b"End the ride at", items, self.show)
