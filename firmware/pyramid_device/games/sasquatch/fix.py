"""Sasquatch's menu: ending play, and the fixes."""

from pyramid_rules import sasquatch as core
from pyramid_rules.sasquatch import FIX, move_of

from ...menus.fixer import Fixer
from ...menus.widgets import Menu, call

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ...ui.game_screen import GameScreen
    from ...ui.screen import Item
    from .sheet import Sheet

_PLACES = (b"Did not slap", b"1st", b"2nd", b"3rd", b"4th", b"5th", b"6th", b"7th")


class SlapFixer(Fixer):
    rules: core.Rules

    def __init__(self, screen: "GameScreen", sheet: "Sheet") -> None:
        super().__init__(screen)
        self._sheet = sheet

    def menu_items(self) -> "list[Item]":
        if self.rules.phase() == core.COUNTING:
            return [(b"Fix", self.show)]
        items: list[Item] = [(b"Score the game", call(self.ask_out, 0))]
        return items + [(b"Fix", self.show)] if self.rules.race_count() else items

    def show(self) -> None:
        items: list[Item]
        if self.rules.phase() == core.COUNTING:
            title = b"Fix the score sheet"
            items = [
                (b"Sets collected", call(self.ask_counter, core.SETS)),
                (b"Cards in hand", call(self.ask_counter, core.HAND)),
                (b"Who went out", call(self.ask_out, FIX)),
            ]
        else:
            title = b"Fix the last race"
            items = [(b"A player's slap", self.ask_slapper), (b"Who takes the pile", self.ask_taker)]
        Menu(self.device, title, items, self.device.switcher.open_menu)

    def each_seat(self, then: "Callable[[int], object]") -> "list[Item]":
        return [(name, call(then, seat)) for seat, name in enumerate(self.names)]

    def fix(self, verb: int, seat: int = 0, number: int = 0) -> None:
        self.play(move_of(verb, seat, number))

    def ask_out(self, fixing: int) -> None:
        items = self.each_seat(lambda seat: self.fix(fixing + core.OUT, seat))
        items.append((b"Nobody", call(self.fix, fixing + core.END)))
        Menu(
            self.device,
            b"Who went out first?",
            items,
            self.show if fixing else self.device.switcher.open_menu,
        )

    def ask_slapper(self) -> None:
        items = [
            item for seat, item in enumerate(self.each_seat(self.ask_place)) if self.rules.may_slap(seat)
        ]
        Menu(self.device, b"Whose slap?", items, self.show)

    def ask_place(self, seat: int) -> None:
        items: list[Item] = [
            (label, call(self.fix, FIX + core.SLAP, seat, place))
            for place, label in enumerate(_PLACES)
            if not self.rules.check(move_of(FIX + core.SLAP, seat, place))
        ]
        title = self.names[seat] + b" really was"
        Menu(self.device, title, items, self.ask_slapper, self.rules.place(seat))

    def ask_taker(self) -> None:
        self.ask(b"Who takes the pile?", self.names, lambda seat: self.fix(FIX + core.TAKE, seat))

    def ask_counter(self, verb: int) -> None:
        def recount(seat: int) -> None:
            self.device.switcher.return_to_game()
            self._sheet.correct(verb, seat)

        out = self.rules.went_out() if verb == core.HAND else -1
        items = [item for seat, item in enumerate(self.each_seat(recount)) if seat != out]
        Menu(self.device, b"Count again for", items, self.show)
