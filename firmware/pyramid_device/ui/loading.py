"""Fills the second or two that a change of game takes. Keys pressed meanwhile are dropped."""

from .lights import DIM, SAND
from .screen import Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .lights import Lights
    from .text import Text

_HOURGLASS = b"\x41\x63\x55\x69\x69\x55\x63\x41"  # a byte for each column


class Loading(Screen):
    deaf = True
    allocates = True

    def tick(self, now: int) -> bool:
        self.device.switcher.load_next()
        return True

    def draw(self, text: "Text", lights: "Lights") -> None:
        text.headline().put(b"Loading...")
        lights.picture(4, _HOURGLASS, SAND)
        lights.pips(3, SAND | DIM)
