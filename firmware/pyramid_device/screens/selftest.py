"""The self-test's first page, reached by holding the capstone at power-on."""

from ..lights import BLINK, SAND, WHITE
from ..pins import BACK, CAPSTONE
from ..sound import CHIME
from .selftest_picker import Picker
from .selftest_stage import Stage, heading, key_names

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..device import Device
    from ..lights import Lights
    from ..text import Text


class Panel(Stage):
    def __init__(self, device: "Device") -> None:
        super().__init__(device, device.keys.down & ~(1 << CAPSTONE))
        self._let_go = False
        device.sound.play(CHIME)

    def advance(self, now: int) -> None:
        device = self.device
        if not self._let_go and not device.keys.down >> CAPSTONE & 1:
            self._let_go = True
            device.redraw()
            if not device.oled.present:  # the smallest build, where questions cannot be asked
                device.open(Picker(device, self.stuck))

    def press(self, key: int) -> None:
        device = self.device
        if key == BACK:
            self.leave()
        elif key == CAPSTONE:
            device.open(Picker(device, self.stuck))
        else:  # any key will do, since OK may be the one that is badly wired
            from .selftest_walk import Walk

            device.open(Walk(device, self.stuck))

    def draw(self, text: "Text", lights: "Lights") -> None:
        heading(text, b"Self-test")
        jammed = self.stuck >> CAPSTONE & 1
        if self._let_go:
            text.line(2).put(b"OK: test everything")
            text.line(3).put(b"Top: pick the dice")
        elif jammed:
            text.line(1, 4).put(b"The capstone is stuck or its wires touch. The game starts soon")
        else:
            text.line(2, 2).put(b"Let go of the capstone")
        if self.stuck:
            text.line(5).put(b"Stuck: ").put(key_names(self.stuck))
        text.line(7).put(b"Back: to the game")
        lights.pips(3, WHITE | BLINK if jammed else SAND)
