"""The parts of the device, put together. Every screen is handed this."""

import os

from pyramid_rules.compat import once
from pyramid_rules.dice import Dice

from .idle import Idle
from .storage.settings import SOUND
from .storage.store import Store
from .switcher import Switcher
from .ui.legend import Legend
from .ui.panel import Panel
from .ui.text import Text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .boards import Board


class Device:
    @once
    def __init__(self, new_board: "type[Board]", handover: bytes) -> None:
        """`handover` is what the switcher left for itself if it restarted the interpreter."""
        self.text = Text()
        self.lights = new_board.LIGHTS()
        self.legend = Legend()
        self.board = board = new_board(self.text, self.lights, self.legend)
        self.text.numbered = board.NUMBERED
        self.keys, self.leds, self.display, self.sound = board.keys, board.leds, board.display, board.sound
        self.dice = Dice(os.urandom(32))
        self.store = Store(handover[1 : 1 + handover[0]] if handover else b"")
        self.match = self.store.match
        self.settings = self.store.settings
        self.panel = Panel(self)
        self.idle = Idle(self)
        self.switcher = Switcher(self, handover)
        self.apply_settings()

    def save(self) -> None:
        self.sound.tone(0)  # a note would drone on through an erase
        self.match.save()
        self.switcher.follow_level()

    def apply_settings(self) -> None:
        self.board.configure(self.settings)
        self.sound.volume = self.settings[SOUND]
        self.panel.redraw()
