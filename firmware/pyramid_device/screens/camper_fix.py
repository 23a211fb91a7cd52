"""Camper Damper's Fix menu. Each fix is a move, so it is saved and can be undone."""

from pyramid_rules import camper_damper as core
from pyramid_rules.camper_damper import KINDS, move_of

from .camper_dice import KIND_NAMES
from .widgets import Menu, call

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ..screen import Item
    from .camper_referee import Panel


def menu_items(panel: "Panel") -> "list[Item]":
    fixer = _Fixer(panel)
    if panel.rules.over():
        return []
    if panel.rules.rolled():
        return [(b"Fix", fixer.show)]
    return [(b"Enter real dice", call(fixer.ask_die, [])), (b"Who starts", fixer.ask_turn)]


class _Fixer:
    def __init__(self, panel: "Panel") -> None:
        self.panel = panel
        self.rules = panel.rules
        self.names = [panel.match.name(seat) for seat in range(panel.rules.seats())]

    def show(self) -> None:
        items: list[Item] = [
            (b"Whose turn", self.ask_turn),
            (b"A collection", call(self.ask, b"Whose collection?", self.names, self.ask_kind)),
            (b"A Store card", call(self.ask, b"Which Store card?", KIND_NAMES, self.ask_owner)),
            (b"Dampers played", call(self.ask, b"Which Dampers?", KIND_NAMES, self.ask_dampers)),
            (b"The dice", call(self.ask_die, [])),
        ]
        Menu(self.panel.device, b"Fix", items, self.panel.device.open_menu)

    def ask(
        self,
        title: bytes,
        labels: "list[bytes] | tuple[bytes, ...]",
        then: "Callable[[int], object]",
        at: int = 0,
    ) -> None:
        device = self.panel.device
        items: list[Item] = [(label, call(then, index)) for index, label in enumerate(labels)]
        Menu(device, title, items, self.show if self.rules.rolled() else device.open_menu, at)

    def make(self, move: int) -> None:
        self.panel.device.close()
        self.panel.make(move)

    def ask_turn(self) -> None:
        self.ask(
            b"Whose turn is it?",
            self.names,
            lambda seat: self.make(move_of(core.FIX_TURN, 0, seat)),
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
            lambda count: self.make(move_of(core.FIX_CARDS, kind, seat, count)),
            self.rules.cards(seat, kind),
        )

    def ask_owner(self, kind: int) -> None:
        def done(seat: int) -> None:
            sold = seat < len(self.names)
            self.make(move_of(core.FIX_SOLD, kind, seat) if sold else move_of(core.FIX_UNSOLD, kind))

        labels = self.names + [b"Still for sale"]
        self.ask(b"Who has it?", labels, done, self.rules.owner(kind) % len(labels))

    def ask_dampers(self, kind: int) -> None:
        self.ask(
            KIND_NAMES[kind] + b" Dampers",
            [b"%d played" % count for count in range(core.DAMPERS_OF_A_KIND + 1)],
            lambda count: self.make(move_of(core.FIX_DAMPERS, kind, 0, count)),
            self.rules.dampers_played(kind),
        )

    def ask_die(self, faces: list[int]) -> None:
        kind = len(faces)
        if kind == KINDS:
            self.make(core.dice_move(core.FIX_DICE, *faces))
        else:
            self.ask(
                b"The " + KIND_NAMES[kind] + b" die shows",
                (b"one", b"two", b"three"),
                lambda index: self.ask_die(faces + [index + 1]),
                max(self.rules.face(kind) - 1, 0),
            )
