"""The half second between a press and its die. What flickers comes from the clock and tells nothing."""

from pyramid_rules.compat import const, once

from ..drivers.clock import ticks_diff, ticks_ms
from ..drivers.sound import RATTLE
from ..storage.settings import TUMBLE
from .lights import PIP_FACES
from .screen import Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ..device import Device
    from .lights import Lights
    from .text import Text

_LENGTHS_MS = const((250, 500, 1000))  # by the tumble setting
_FRAME_MS = const(60)


class Tumble(Screen):
    deaf = True

    @once
    def __init__(self, device: "Device", colours: bytes, land: "Callable[[], None]") -> None:
        self.device = device
        self._colours = colours
        self._land = land
        self._began = self._frame = 0

    def begin(self) -> None:
        self._began = ticks_ms()
        self._frame = 0
        self.device.sound.play(RATTLE)
        self.device.panel.open(self)

    def tick(self, now: int) -> bool:
        device = self.device
        elapsed = ticks_diff(now, self._began)
        if elapsed >= _LENGTHS_MS[device.settings[TUMBLE]]:
            self._land()
        elif elapsed // _FRAME_MS != self._frame and not device.display.behind():
            self._frame = elapsed // _FRAME_MS
            device.sound.play(RATTLE)
            device.panel.relight()
        return False

    def draw(self, text: "Text", lights: "Lights") -> None:
        text.headline().put(b"Rolling...")

    def light(self, lights: "Lights") -> None:
        colours = self._colours
        step = self._frame + (self._began & 0xFF)
        for face in range(PIP_FACES):
            lights.face(face, (step + face) % 3 + 1, colours[(step + 2 * face) % len(colours)])
        lights.die(step * 4 % 10, step * 2 % 3 + 1, colours[step % len(colours)])
