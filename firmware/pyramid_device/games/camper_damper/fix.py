"""Camper Damper's Fix menu."""

from pyramid_rules import camper_damper as core
from pyramid_rules.camper_damper import KINDS, move_of

from ...menus.fixer import Fixer
from ...menus.widgets import Menu, call
from .dice import KIND_NAMES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...ui.screen import Item


class CollectionFixer(Fixer):
    rules: core.Rules

    def menu_items(self) -> "list[Item]":
        if self.rules.over():
            return []
        if self.rules.rolled():
            return [(b"Fix", self.show)]
        return [(b"Enter real dice", call(self.ask_die, [])), (b"Who starts", self.ask_turn)]

    def show(self) -> None:
        if not self.rules.rolled():  # until then its questions stand in the main menu
            self.device.switcher.open_menu()
            return
        items: list[Item] = [
            (b"Whose turn", self.ask_turn),
            (b"A collection", call(self.ask, b"Whose collection?", self.names, self.ask_kind)),
            (b"A Store card", call(self.ask, b"Which Store card?", KIND_NAMES, self.ask_owner)),
            (b"Dampers played", call(self.ask, b"Which Dampers?", KIND_NAMES, self.ask_dampers)),
            (b"The dice", call(self.ask_die, [])),
        ]
        Menu(self.device, b"Fix", items, self.device.switcher.open_menu)

    def ask_turn(self) -> None:
        self.ask(
            b"Whose turn is it?",
            self.names,
            lambda seat: self.play(move_of(core.FIX_TURN, 0, seat)),
            self.rules.turn(),
        )

    def ask_kind(self, seat: int) -> None:
        self.ask(self.names[seat] + b": which kind?", KIND_NAMES, lambda kind: self.ask_cards(seat, kind))

    def ask_cards(self, seat: int, kind: int) -> None:
        bought = self.rules.owner(kind) == seat
        label = b"%d and the Store's" if bought else b"%d in all"
        self.ask(
            b"How many " + KIND_NAMES[kind] + b"?",
            [label % count for count in range(self.rules.need(kind) - bought + 1)],
            lambda count: self.play(move_of(core.FIX_CARDS, kind, seat, count)),
            self.rules.cards(seat, kind),
        )

    def ask_owner(self, kind: int) -> None:
        def done(seat: int) -> None:
            sold = seat < len(self.names)
            self.play(move_of(core.FIX_SOLD, kind, seat) if sold else move_of(core.FIX_UNSOLD, kind))

        labels = self.names + [b"Still for sale"]
        self.ask(b"Who has it?", labels, done, self.rules.owner(kind) % len(labels))

    def ask_dampers(self, kind: int) -> None:
        self.ask(
            KIND_NAMES[kind] + b" Dampers",
            [b"%d played" % count for count in range(core.DAMPERS_OF_A_KIND + 1)],
            lambda count: self.play(move_of(core.FIX_DAMPERS, kind, 0, count)),
            self.rules.dampers_played(kind),
        )

    def ask_die(self, faces: list[int]) -> None:
        kind = len(faces)
        if kind == KINDS:
            self.play(core.dice_move(core.FIX_DICE, *faces))
        else:
            self.ask(
                b"The " + KIND_NAMES[kind] + b" die shows",
                (b"one", b"two", b"three"),
                lambda index: self.ask_die(faces + [index + 1]),
                max(self.rules.face(kind) - 1, 0),
            )
