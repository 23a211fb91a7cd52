"""Bikepacking's menu: late players, corrections and questions (B2, B9, B18, B20)."""

from pyramid_rules.bikepacking import rules as bike

from ... import commands
from ...menus.fixer import Fixer
from ...menus.widgets import Confirm, Menu, call
from ...storage.match import panel_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ...ui.screen import Item


class Fix(Fixer):
    rules: bike.Rules

    def menu_items(self) -> "list[Item]":
        items: list[Item] = [(b"Fix", self.show)]
        if not self.rules.over():
            items.append((b"Late player", self.ask_to_join))
        if self.rules.phase() == bike.TALLY:  # where key 8 adds ten
            items.append((b"Scores so far", self.show_scores))
        return items

    def show_scores(self) -> None:
        self.device.switcher.return_to_game()
        self.screen.open_standing()

    def show(self) -> None:
        rules = self.rules
        items: list[Item] = [(b"Score", call(self.ask_rider, b"Whose score?", self.ask_score))]
        if not rules.over():
            if rules.phase() == bike.RIDE:
                items.append((b"Whose turn", self.ask_turn))
            items.append((b"Spoon pieces", call(self.ask_rider, b"Whose pieces?", self.ask_pieces)))
        items.append((b"Where the ride ends", self.ask_end))
        Menu(self.device, b"Fix", items, self.device.switcher.open_menu)

    def fix(self, kind: int, seat: int = 0, value: int = 0) -> None:
        played = self.play(bike.move_of(kind, seat, value))
        if played and kind == bike.JOIN and self.rules.phase() != bike.RIDE:  # no news shows there
            self.device.panel.notice(self.screen.names[len(self.names)] + b" joins at the next camp")

    def ask_to_join(self) -> None:
        device = self.device
        if refusal := self.rules.refusal(bike.JOIN):
            device.switcher.return_to_game()
            self.screen.report(refusal)
            return
        from ...menus.seats import ask_name

        seat = len(self.names)
        first: list[Item] = [(device.match.names[seat], call(self.confirm_join, seat, b""))]
        back = device.switcher.open_menu
        ask_name(device, b"Who joins?", first, self.names, lambda line: self.confirm_join(seat, line), back)

    def confirm_join(self, seat: int, line: bytes) -> None:
        """With no `line`, the seat keeps its name."""
        device = self.device

        def join() -> None:
            if line:
                commands.name(device, seat, line)
            self.fix(bike.JOIN)

        when = b"now" if self.rules.at_dawn() else b"at the next camp"
        question = (
            panel_name(line or device.match.names[seat]) + b" joins " + when + b", with the lowest score?"
        )
        Confirm(device, b"Late player", question, join, device.switcher.open_menu)

    def ask_helper(self, stopped: int, may_rescue: "Callable[[int], bool]") -> None:
        self.back = self.device.switcher.return_to_game
        self.ask_seat(
            b"Who helped " + self.names[stopped] + b"?",
            lambda seat: self.fix(bike.RESCUE, stopped, seat),
            listed=may_rescue,
        )

    def ask_if_no_cards(self, bank: "Callable[[], None]") -> None:
        def yes() -> None:
            self.device.switcher.return_to_game()
            bank()

        question = self.names[self.rules.turn()] + b" has no Story or Situation points at all?"
        Confirm(self.device, b"Nothing entered", question, yes)

    def ask_rider(self, title: bytes, then: "Callable[[int], object]") -> None:
        self.ask_seat(title, then, listed=lambda seat: self.rules.status(seat) != bike.WAITING)

    def ask_turn(self) -> None:
        self.ask_seat(
            b"Who rolls next?",
            lambda seat: self.fix(bike.FIX_TURN, seat),
            self.rules.turn(),
            lambda seat: not self.rules.refusal(bike.FIX_TURN, seat),
        )

    def ask_score(self, seat: int) -> None:
        self.ask_number(
            self.names[seat] + b" score",
            self.rules.score(seat),
            bike.LOWEST_SCORE,
            bike.HIGHEST_SCORE,
            lambda score: self.fix(bike.FIX_SCORE, seat, score - bike.LOWEST_SCORE),
        )

    def ask_pieces(self, seat: int) -> None:
        if self.rules.has_banked(seat):
            self.screen.refuse(b"Banked already. Fix the score instead")
            return
        self.ask_number(
            self.names[seat] + b" pieces",
            self.rules.pieces(seat),
            0,
            bike.MOST_POINTS,
            lambda pieces: self.fix(bike.FIX_PIECES, seat, pieces),
        )

    def ask_end(self) -> None:
        labels = [
            (day, b"The finish" if day == bike.FINISH_DAY else b"Camp %d" % (day + 1))
            for day in range(bike.FINISH_DAY + 1)
            if not self.rules.refusal(bike.FIX_END, 0, day)
        ]
        self.ask_by_key(
            b"End the ride at", labels, lambda day: self.fix(bike.FIX_END, 0, day), self.rules.last_day()
        )
