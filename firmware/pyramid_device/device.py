"""The parts of the device, put together. Every screen is handed this."""

import os

from pyramid_rules.dice import Dice

from .boards.devkit.keys import Keys
from .boards.devkit.oled import Oled
from .drivers.clock import ticks_ms
from .drivers.sound import Sound
from .idle import Idle
from .storage import settings
from .storage.store import Store
from .switcher import Switcher
from .ui.lights import Lights
from .ui.panel import Panel
from .ui.text import Text


class Device:
    def __init__(self, handover: bytes) -> None:
        """`handover` is what the switcher left for itself if it restarted the interpreter."""
        self.lights = Lights()
        self.sound = Sound()
        self.keys = Keys()
        self.text = Text()
        self.oled = Oled(self.text.cells, ticks_ms())
        self.dice = Dice(os.urandom(32))
        self.store = Store()
        self.match = self.store.match
        self.settings = self.store.settings
        self.panel = Panel(self)
        self.idle = Idle(self)
        self.switcher = Switcher(self, handover)
        self.apply_settings()

    def apply_settings(self) -> None:
        values = self.settings
        self.lights.configure(
            values[settings.BRIGHTNESS],
            values[settings.LAYOUT],
            values[settings.COLOUR_ORDER],
            values[settings.COLOUR_BLIND],
        )
        self.oled.configure(values[settings.OLED_OFFSET])
        self.sound.volume = values[settings.SOUND]
        self.panel.redraw()
