"""Camper Damper at the Dice level: the three dice, which stay lit."""

from pyramid_rules.camper_damper.rules import KINDS, face_of
from pyramid_rules.compat import const

from ... import modules
from ...ui.dice_screen import DiceScreen
from ...ui.lights import BLUE, DIM, GREEN, PIP_FACES, PURPLE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pyramid_rules.camper_damper.rules import Rules

    from ...device import Device
    from ...ui.lights import Lights
    from ...ui.screen import Item
    from ...ui.text import Text

KIND_NAMES = const((b"Food", b"Shelter", b"Fun"))
KIND_COLOURS = bytes((BLUE, GREEN, PURPLE))
_DIE_NAMES = const((b"blue", b"green", b"purple"))


def draw_pips(rules: "Rules", lights: "Lights", turned: int) -> None:
    """Show a die on each face of the pyramid."""
    for face in range(PIP_FACES):
        kind = (face + turned) % KINDS
        lights.face(face, rules.need(kind), KIND_COLOURS[kind])


def draw_stacks(rules: "Rules", lights: "Lights") -> None:
    """Draw each die as a stack of bars to count, or before the roll as a dim box."""
    for kind in range(KINDS):
        need = rules.need(kind)
        lights.rolled(need, KIND_COLOURS[kind])
        if not need:
            lights.box(1 + 5 * kind, 2, 4, 4, KIND_COLOURS[kind] | DIM)
        for bar in range(need):
            lights.box(1 + 5 * kind, 5 - 2 * bar, 4, 1, KIND_COLOURS[kind])


def put_dice(rules: "Rules", move: int, text: "Text") -> None:
    for kind in range(KINDS):
        text.put(b", " if kind else b"").put(KIND_NAMES[kind]).put(b" ")
        text.number(rules.counted(face_of(move, kind)))


class Home(DiceScreen):
    COLOURS = KIND_COLOURS

    def __init__(self, device: "Device") -> None:
        super().__init__(device)
        self.rules: Rules = self.match.rules

    def tick(self, now: int) -> bool:
        if self.rules.rolled():
            self.turn_pips(now)
        return False

    def menu_items(self) -> "list[Item]":
        return [(b"5 players: yes" if self.match.options else b"5 players: no", self._change_players)]

    def _change_players(self) -> None:
        modules.load("commands").open_dice(self.device, self.match.game, 1 - self.match.options)

    def tell_undone(self, move: int, text: "Text") -> None:
        put_dice(self.rules, move, text)

    def light(self, lights: "Lights") -> None:
        draw_pips(self.rules, lights, self.pips_turned)
        draw_stacks(self.rules, lights)

    def draw(self, text: "Text", lights: "Lights") -> None:
        rules = self.rules
        if rules.rolled():
            text.headline().put(b"Need ").number(rules.need(0)).put(b" ").number(rules.need(1)).put(b" ")
            text.number(rules.need(2))
            for kind in range(KINDS):
                text.line(2 + kind).number(rules.need(kind)).put(b" ").put(KIND_NAMES[kind]).column(11)
                text.put(_DIE_NAMES[kind]).put(b" die" if rules.face(kind) == rules.need(kind) else b" 3")
        else:
            text.headline().put(b"Camper Damper")
            text.line(2, 3).put(b"Press the ").put(self.device.board.CAPSTONE).put(b" to see what all need")
        if self.match.options:
            text.line(6).put(b"5 players: a 3 is a 2")
