"""Sasquatch's menu: ending play, and the fixes. Each is a move, so it is saved and can be undone."""

from pyramid_rules import sasquatch as core
from pyramid_rules.sasquatch import FIX, move_of

from .widgets import Menu, call

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ..screen import Item
    from .sasquatch_judge import Panel

_PLACES = (b"Did not slap", b"1st", b"2nd", b"3rd", b"4th", b"5th", b"6th", b"7th")


def menu_items(panel: "Panel") -> "list[Item]":
    menus = _Menus(panel)
    state = panel.rules.state
    if state[core.PHASE] == core.COUNTING:
        return [(b"Fix", menus.fix_sheet)]
    items: list[Item] = [(b"Score the game", call(menus.ask_out, 0))]
    return items + [(b"Fix", menus.fix_race)] if state[core.RACES] else items


class _Menus:
    def __init__(self, panel: "Panel") -> None:
        self.panel = panel
        self.device = panel.device
        self.rules = panel.rules

    def each_seat(self, then: "Callable[[int], object]") -> "list[Item]":
        return [(self.panel.match.name(seat), call(then, seat)) for seat in range(self.rules.seats())]

    def make(self, verb: int, seat: int = 0, number: int = 0) -> None:
        self.device.close()
        self.panel.sheet.make(move_of(verb, seat, number))

    def ask_out(self, fixing: int) -> None:
        items = self.each_seat(lambda seat: self.make(fixing + core.OUT, seat))
        items.append((b"Nobody", call(self.make, fixing + core.END)))
        Menu(self.device, b"Who went out first?", items, self.fix_sheet if fixing else self.device.open_menu)

    def fix_race(self) -> None:
        items: list[Item] = [(b"A player's slap", self.ask_slapper), (b"Who takes the pile", self.ask_taker)]
        Menu(self.device, b"Fix the last race", items, self.device.open_menu)

    def ask_slapper(self) -> None:
        items = [item for seat, item in enumerate(self.each_seat(self.ask_place)) if self.rules.races(seat)]
        Menu(self.device, b"Whose slap?", items, self.fix_race)

    def ask_place(self, seat: int) -> None:
        items: list[Item] = [
            (label, call(self.make, FIX + core.SLAP, seat, place))
            for place, label in enumerate(_PLACES)
            if not self.rules.check(move_of(FIX + core.SLAP, seat, place))
        ]
        title = self.panel.match.name(seat) + b" really was"
        Menu(self.device, title, items, self.ask_slapper, self.rules.place(seat))

    def ask_taker(self) -> None:
        items = self.each_seat(lambda seat: self.make(FIX + core.TAKE, seat))
        Menu(self.device, b"Who takes the pile?", items, self.fix_race)

    def fix_sheet(self) -> None:
        items: list[Item] = [
            (b"Sets collected", call(self.ask_counter, core.SETS)),
            (b"Cards in hand", call(self.ask_counter, core.HAND)),
            (b"Who went out", call(self.ask_out, FIX)),
        ]
        Menu(self.device, b"Fix the score sheet", items, self.device.open_menu)

    def ask_counter(self, verb: int) -> None:
        def recount(seat: int) -> None:
            self.device.close()
            self.panel.sheet.correct(verb, seat)

        out = self.rules.state[core.WENT_OUT] if verb == core.HAND else -1
        items = [item for seat, item in enumerate(self.each_seat(recount)) if seat != out]
        Menu(self.device, b"Count again for", items, self.fix_sheet)
