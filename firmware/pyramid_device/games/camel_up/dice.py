"""Camel Up at the Pyramid level: the dice and nothing else."""

from pyramid_rules.camel_up.rules import DICE_BACK, ROLL, START, roll_camel, roll_steps
from pyramid_rules.camel_up.track import CAMELS, GREY, RACERS
from pyramid_rules.game import KIND_MASK, NOBODY

from ...drivers.sound import CHIME, DONE
from ...ui.dice_screen import DiceScreen
from ...ui.keys import CAPSTONE, OK
from ...ui.lights import DIM, LABEL_ROW
from . import DIE_COLOURS
from .telling import UNKNOWN, tell_dice, tell_die, tell_move, tell_places

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from pyramid_rules.camel_up.rules import Rules

    from ...device import Device
    from ...ui.legend import Legend
    from ...ui.lights import Lights
    from ...ui.screen import Item
    from ...ui.text import Text


class Home(DiceScreen):
    COLOURS = DIE_COLOURS
    hold_action = b"All dice go back"

    def __init__(self, device: "Device") -> None:
        super().__init__(device)
        self.rules: Rules = self.match.rules

    def refresh(self) -> None:
        # Here a start is only ever asked for. Left waiting, it would wipe the leg at the next press.
        if self.match.pending_roll() & KIND_MASK == START:
            self.match.put_back()

    def landed(self) -> None:
        self.device.sound.play(CHIME if self.rules.leg_over() else DONE)

    def tell_undone(self, move: int, text: "Text") -> None:
        tell_move(text, self.names, move, self.rules.turn(), UNKNOWN)

    def held(self) -> None:
        if self.play(DICE_BACK):
            self.match.put_back()

    def menu_items(self) -> "list[Item]":
        return [
            self._ending_leg(b"Starting places", self._roll_start),
            self._ending_leg(b"All dice back", self.held),
        ]

    def _ending_leg(self, label: bytes, action: "Callable[[], None]") -> "Item":
        """A menu entry that asks first if a leg is under way."""
        from ...menus.widgets import Confirm

        switcher = self.device.switcher

        def act() -> None:
            switcher.return_to_game()
            action()

        def ask() -> None:
            Confirm(
                self.device, label, b"End this leg, and put all the dice back in?", act, switcher.open_menu
            )

        return label, act if self.rules.at_rest() and not self.match.pending_count() else ask

    def _roll_start(self) -> None:
        if self.play(self.rules.roll_start(self.device.dice)):
            self.tumble()

    def offer(self, legend: "Legend") -> None:
        legend.offer(CAPSTONE, b"next leg" if self.rules.leg_over() else b"roll")
        legend.offer(OK, b"menu")

    def draw(self, text: "Text", lights: "Lights") -> None:
        rules = self.rules
        last = rules.last_move()
        if last & KIND_MASK == START:
            self._draw_start(text, lights)
            return
        if last & KIND_MASK == ROLL:
            camel = roll_camel(last)
            steps = roll_steps(last)
            tell_die(text.headline(0, camel + 1), last)
            text.line(2).put(b"It runs forward" if camel < RACERS else b"It runs backward")
            lights.pips(steps, camel + 1)
            lights.die(0, steps, camel + 1)
            lights.glyph(8, 48 + steps, camel + 1)
        else:
            text.headline().put(b"Camel Up")
            if last:
                tell_move(text.line(2), self.names, last, NOBODY, UNKNOWN)
            else:
                text.line(2).put(b"Press the ").put(self.device.board.CAPSTONE)
            lights.pyramid()
        tell_dice(text, self.match, 3)
        for die in range(GREY + 1):  # down the right edge, the dice that are still in the pyramid
            if not rules.dice_out() >> die & 1:
                lights.dot(15, die, DIE_COLOURS[die] | DIM)

    def _draw_start(self, text: "Text", lights: "Lights") -> None:
        rules = self.rules
        text.headline().put(b"The start")
        tell_places(text.line(2, 5).put(b"Spaces, bottom first: "), rules)
        lights.track()
        for camel in range(CAMELS):
            lights.dot(rules.space(camel) - 1, LABEL_ROW - 1 - rules.height(camel), camel + 1)
