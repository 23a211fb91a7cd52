"""Camel Up's Fix menu."""

from pyramid_rules.camel_up import rules as core
from pyramid_rules.camel_up.rules import move_of
from pyramid_rules.camel_up.track import SPACES

from ...menus.fixer import Fixer
from ...menus.widgets import Confirm, Menu, NumberEntry, call
from . import NAMES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...ui.screen import Item


class RaceFixer(Fixer):
    rules: core.Rules

    def show(self) -> None:
        phase = self.rules.phase()
        items: list[Item] = []
        if self.names:
            if phase <= core.RACING:
                items.append((b"Whose turn", self.ask_turn))
            items.append((b"Money", call(self.ask, b"Whose money?", self.names, self.ask_money)))
        if phase == core.RACING:
            items.append((b"A camel", call(self.ask, b"Which camel?", NAMES, self.ask_place)))
            if self.names:  # without players, key 6 already moves any tile
                items.append((b"A tile", call(self.ask, b"Whose tile?", self.names, self.ask_tile)))
        if phase <= core.RACING:
            levels = (b"Pyramid: dice only", b"Track: no bets")[: self.rules.level()]
            items.append((b"Simpler level", call(self.ask, b"Play on with", levels, self.confirm_drop)))
        Menu(self.device, b"Fix", items, self.device.switcher.open_menu)

    def fix(self, kind: int, who: int, number: int = 0) -> None:
        self.play(move_of(kind, who, number))

    def ask_number(self, title: bytes, value: int, lowest: int, highest: int, kind: int, who: int) -> None:
        NumberEntry(
            self.device, title, value, lowest, highest, lambda got: self.fix(kind, who, got), self.show
        )

    def ask_turn(self) -> None:
        self.ask(
            b"Whose turn is it?", self.names, lambda seat: self.fix(core.FIX_TURN, seat), self.rules.turn()
        )

    def ask_money(self, seat: int) -> None:
        money = min(self.rules.score(seat), core.MOST_MONEY)
        self.ask_number(self.names[seat] + b" has", money, 0, core.MOST_MONEY, core.FIX_MONEY, seat)

    def ask_place(self, camel: int) -> None:
        self.ask_number(NAMES[camel] + b" on top of", self.rules.space(camel), 1, SPACES, core.PLACE, camel)

    def ask_tile(self, seat: int) -> None:
        lying = self.rules.tile_of(seat)

        def chosen(side: int) -> None:
            if side == 2:
                self.fix(core.LIFT, 0, lying)
                return
            free = self.rules.free_spaces(lying)
            spaces = [space for space in range(2, SPACES + 1) if free >> space & 1 or space == lying]
            self.ask(
                b"On which space?",
                [b"Space %d" % space for space in spaces],
                lambda index: self.fix(core.FIX_TILE, seat, spaces[index] * 2 + 1 - side),
                spaces.index(lying) if lying else 0,
            )

        labels = (b"Cheering (+)", b"Booing (-)", b"Off the track")
        self.ask(self.names[seat] + b"'s tile is", labels if lying else labels[:2], chosen)

    def confirm_drop(self, level: int) -> None:
        lost = b"bets and money" if level else b"camels, bets and money" if self.names else b"camels"
        question = b"The panel will stop following the " + lost + b". Go on?"
        Confirm(self.device, b"Simpler level", question, call(self.fix, core.DROP, level), self.show)
