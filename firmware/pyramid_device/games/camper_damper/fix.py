"""Camper Damper's Fix menu."""

from pyramid_rules.camper_damper import rules as core
from pyramid_rules.camper_damper.rules import KINDS, move_of

from ...menus.fixer import Fixer
from ...menus.widgets import Menu, call, choose
from .dice import KIND_NAMES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...ui.screen import Item


class Fix(Fixer):
    rules: core.Rules

    def menu_items(self) -> "list[Item]":
        if self.rules.rolled():
            return super().menu_items()
        self.back = self.device.switcher.open_menu
        return [(b"Enter real dice", call(self.ask_die, [])), (b"Who starts", self.ask_turn)]

    def show(self) -> None:
        items: list[Item] = [
            (b"Whose turn", self.ask_turn),
            (b"A collection", call(self.ask_seat, b"Whose collection?", self.ask_kind)),
            (b"A Store card", call(self.ask, b"Which Store card?", KIND_NAMES, self.ask_owner)),
            (b"Dampers played", call(self.ask, b"Which Dampers?", KIND_NAMES, self.ask_dampers)),
            (b"The dice", call(self.ask_die, [])),
        ]
        Menu(self.device, b"Fix", items, self.device.switcher.open_menu)

    def ask_turn(self) -> None:
        self.ask_seat(
            b"Whose turn is it?", lambda seat: self.play(move_of(core.FIX_TURN, 0, seat)), self.rules.turn()
        )

    def ask_kind(self, seat: int) -> None:
        self.ask(self.names[seat] + b": what kind?", KIND_NAMES, lambda kind: self.ask_cards(seat, kind))

    def ask_count(self, title: bytes, label: bytes, most: int, present: int, move: int) -> None:
        labels = [(count, label % count) for count in range(most + 1)]
        self.ask_by_key(title, labels, lambda count: self.play(move | move_of(0, 0, 0, count)), present, 1)

    def ask_cards(self, seat: int, kind: int) -> None:
        bought = self.rules.owner(kind) == seat
        self.ask_count(
            b"How many " + KIND_NAMES[kind] + b"?",
            b"%d and the Store's" if bought else b"%d in all",
            self.rules.need(kind) - bought,
            self.rules.cards(seat, kind),
            move_of(core.FIX_CARDS, kind, seat),
        )

    def ask_owner(self, kind: int) -> None:
        def done(seat: int) -> None:
            sold = seat < len(self.names)
            self.play(move_of(core.FIX_SOLD, kind, seat) if sold else move_of(core.FIX_UNSOLD, kind))

        self.ask_seat(
            b"Who has it?", done, self.rules.owner(kind) % (len(self.names) + 1), nobody=b"Still for sale"
        )

    def ask_dampers(self, kind: int) -> None:
        self.ask_count(
            KIND_NAMES[kind] + b" Dampers",
            b"%d played",
            core.DAMPERS_OF_A_KIND,
            self.rules.dampers_played(kind),
            move_of(core.FIX_DAMPERS, kind),
        )

    def ask_die(self, faces: list[int]) -> None:
        kind = len(faces)
        if kind < KINDS:
            choose(
                self.device,
                KIND_NAMES[kind] + b" die shows",
                (b"one", b"two", b"three"),
                lambda index: self.ask_die(faces + [index + 1]),
                self.back,
                self.rules.face(kind) - 1,
            )
        elif faces == [self.rules.face(each) for each in range(KINDS)]:
            self.leave()
        else:
            self.play(core.dice_move(core.FIX_DICE, *faces))
