"""Counts down while the capstone is held, so that a long hold can still be called off."""

from .lights import SAND
from .screen import Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..device import Device
    from .lights import Lights
    from .text import Text


class Countdown(Screen):
    def __init__(self, device: "Device") -> None:
        self.device = device
        self.action = b""  # what happens at the end
        self.left = 0

    def draw(self, text: "Text", lights: "Lights") -> None:
        text.headline().put(b"Keep holding: ").number(self.left)
        text.line(3).put(self.action)
        text.line(7).put(b"Let go to cancel")
        lights.pips(self.left, SAND)
        lights.glyph(5, 48 + self.left, SAND)
