"""Camel Up at the Pyramid level: the dice and nothing else."""

from pyramid_rules.camel_track import CAMELS, GREY, SPACES
from pyramid_rules.camel_up import DICE_BACK, ROLL, START, roll_camel, roll_steps
from pyramid_rules.compat import const
from pyramid_rules.game import KIND_MASK

from ..lights import DIM, LABEL_ROW, SAND
from ..sound import CHIME, DONE
from .dice_screen import DiceScreen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pyramid_rules.camel_up import Rules

    from ..device import Device
    from ..lights import Lights
    from ..screen import Item
    from ..text import Text

_NAMES = const((b"RED", b"GREEN", b"BLUE", b"YELLOW", b"PURPLE", b"BLACK", b"WHITE"))
_DIE_NAMES = const((b"red", b"green", b"blue", b"yellow", b"purple", b"grey"))
_DIE_COLOURS = b"\x01\x02\x03\x04\x05\x07"


class Panel(DiceScreen):
    COLOURS = _DIE_COLOURS
    hold_action = b"All dice go back"

    def __init__(self, device: "Device") -> None:
        super().__init__(device)
        self.rules: Rules = self.match.rules

    def landed(self) -> None:
        self.device.sound.play(CHIME if self.rules.leg_over() else DONE)

    def held(self) -> None:
        if self.play(DICE_BACK):
            self.match.put_back()

    def menu_items(self) -> "list[Item]":
        return [(b"Starting places", self._roll_start), (b"All dice back", self._dice_back)]

    def _roll_start(self) -> None:
        self.device.close()
        waiting = self.match.pending_roll()
        if self.play(waiting if waiting & KIND_MASK == START else self.rules.roll_start(self.device.dice)):
            self.device.tumble(_DIE_COLOURS)

    def _dice_back(self) -> None:
        self.device.close()
        self.held()

    def draw(self, text: "Text", lights: "Lights") -> None:
        match = self.match
        last = match.move(match.count - 1) if match.count else 0
        text.line(7).put(b"Top: roll    OK: menu")
        if last & KIND_MASK == START:
            self._draw_start(text, lights)
            return
        if last & KIND_MASK == ROLL:
            colour = roll_camel(last) + 1
            steps = roll_steps(last)
            text.line(0).put(_NAMES[colour - 1]).put(b" ").number(steps)
            lights.pips(steps, colour)
            lights.die(1, steps, colour)
            lights.glyph(10, 48 + steps, colour)
        else:
            text.line(0).put(b"Camel Up")
            text.invert(0)
            text.line(1).put(b"Press the capstone")
            self._draw_pyramid(lights)
        if self.rules.leg_over():
            text.line(1).put(b"The leg is over")
            text.line(7).put(b"Top: new leg OK: menu")
        self._draw_dice(text, lights)

    def _draw_pyramid(self, lights: "Lights") -> None:
        for y in range(1, LABEL_ROW - 1):
            lights.box(8 - y, y, 2 * y, 1, SAND | DIM)

    def _draw_dice(self, text: "Text", lights: "Lights") -> None:
        out = self.rules.dice_out()
        row = 3
        for side in range(1 if out else 0, -1, -1):
            text.line(row, 7 - row).put(b"Out:" if side else b"In:")
            for die in range(GREY + 1):
                if out >> die & 1 == side:
                    text.put(b" ").put(_DIE_NAMES[die])
                    lights.label(die, _DIE_COLOURS[die] | (0 if side else DIM))
            row = text.next_row()

    def _draw_start(self, text: "Text", lights: "Lights") -> None:
        rules = self.rules
        text.line(0).put(b"Start, bottom up")
        text.invert(0)
        row = 1
        for space in range(1, SPACES + 1):
            count = rules.stack(space)
            if count:
                text.line(row, 7 - row).number(space).put(b":")
                for height in range(count):
                    for camel in range(CAMELS):
                        if rules.space(camel) == space and rules.height(camel) == height:
                            text.put(b" ").put(_NAMES[camel])
                            lights.dot(space - 1, LABEL_ROW - 1 - height, camel + 1)
                row = text.next_row()
