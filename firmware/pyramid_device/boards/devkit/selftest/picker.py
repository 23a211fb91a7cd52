"""The self-test by capstone alone: it checks the pips, then offers the sets of dice and the colour orders.

A tap moves on and only a hold changes anything, so someone who came here by accident taps their way out.
"""

from pyramid_rules.catalog import GAMES
from pyramid_rules.compat import const

from .... import commands
from ....drivers.clock import ticks_diff, ticks_ms
from ....drivers.sound import DONE
from ....storage.settings import COLOUR_ORDER
from ....ui.keys import BACK, CAPSTONE
from ....ui.lights import BLINK, PIP_COUNT, PIPS_PER_FACE, SEAT_COLOURS
from ..layout import COLOUR_ORDERS
from .stage import BRIGHT, IN_ORDER, Stage
from .walk import Walk

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ....device import Device
    from ....ui.lights import Lights
    from ....ui.text import Text

_PIP_MS = const(200)
_HOLD_MS = const(1200)
_CHECKING = const(-1)


def _dice_sets() -> list[tuple[int, int, int]]:
    """Each as its game, its options and its number among the games that have dice of their own."""
    sets = []
    games = [game for game, entry in enumerate(GAMES) if entry.levels[0].dice_only]
    for number, game in enumerate(games):
        sets.append((game, 0, number))
        if GAMES[game].levels[0].house_rules:  # again with its first house rule
            sets.append((game, 1, number))
    return sets


class Picker(Stage):
    def __init__(self, device: "Device", stuck: int) -> None:
        super().__init__(device, stuck)
        self._sets = _dice_sets()
        self._choice = _CHECKING
        self._pips_lit = 0
        self._opened_at = self._pressed_at = ticks_ms()
        self._pressing = False

    def press(self, key: int) -> None:
        if key == CAPSTONE:
            self._pressing = True
            self._pressed_at = ticks_ms()
        elif key == BACK:
            self.leave()
        elif self.oled.blind:  # with keys it is a full build, whose display may not acknowledge
            self.device.panel.open(Walk(self.device, self.stuck))

    def advance(self, now: int) -> None:
        if self._pressing:
            if not self.device.keys.down >> CAPSTONE & 1:
                self._pressing = False
                self._move_on()
            elif ticks_diff(now, self._pressed_at) >= _HOLD_MS:
                self._pressing = False
                self._take()
        elif self._choice == _CHECKING:
            lit = ticks_diff(now, self._opened_at) // _PIP_MS + 1
            if lit > PIP_COUNT + 4:  # after a moment with all of them lit
                self._move_on()
            elif lit != self._pips_lit:
                self._pips_lit = lit
                self.device.panel.redraw()

    def _move_on(self) -> None:
        self._choice += 1
        self.device.panel.redraw()
        if self._choice == len(self._sets) + len(COLOUR_ORDERS):
            self.leave()

    def _colour_order(self) -> int:
        """The one on offer. The saved one comes first."""
        return (self.device.settings[COLOUR_ORDER] + self._choice - len(self._sets)) % len(COLOUR_ORDERS)

    def _take(self) -> None:
        device = self.device
        if self._choice == _CHECKING:
            self._move_on()
        elif self._choice < len(self._sets):
            game, options, _ = self._sets[self._choice]
            commands.open_dice(device, game, options)
        else:
            self.save(COLOUR_ORDER, self._colour_order())
            self._choice = 0
        device.sound.play(DONE)

    def draw(self, text: "Text", lights: "Lights") -> None:
        self.leds.raw = None
        text.line(5).put(b"Tap capstone: next")
        text.line(7).put(b"Back: quit").right(b"OK: test" if self.oled.blind else b"")
        if self._choice == _CHECKING:
            text.headline().put(b"Pips")
            text.line(2, 2).put(b"All twelve should light up white")
            self.light_raw(range(min(self._pips_lit, PIP_COUNT)), (0, 1, 2), BRIGHT)
            return
        text.line(6).put(b"Hold it: choose this")
        if self._choice < len(self._sets):
            game, options, number = self._sets[self._choice]
            text.headline().put(b"Dice")
            text.line(2).put(GAMES[game].title)
            if options:
                text.line(3).put(GAMES[game].levels[0].house_rules[0].label)
            lights.pips(number % PIPS_PER_FACE + 1, SEAT_COLOURS[number] | (BLINK if options else 0))
        else:
            text.headline().put(b"Colour order")
            text.line(2, 2).put(IN_ORDER)
            self.light_in_order(COLOUR_ORDERS[self._colour_order()])
