"""The self-test's first page, reached by holding the capstone at power-on."""

from ....drivers.sound import CHIME
from ....ui.keys import BACK, CAPSTONE
from ....ui.lights import BLINK, SAND, WHITE
from .picker import Picker
from .stage import Stage, key_names
from .walk import Walk

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ....device import Device
    from ....ui.lights import Lights
    from ....ui.text import Text


class Start(Stage):
    def __init__(self, device: "Device") -> None:
        super().__init__(device, device.keys.down & ~(1 << CAPSTONE))
        self._let_go = False
        device.sound.play(CHIME)

    def advance(self, now: int) -> None:
        device = self.device
        if not self._let_go and not device.keys.down >> CAPSTONE & 1:
            self._let_go = True
            device.panel.redraw()
            if self.oled.blind:  # most likely the smallest build, where questions cannot be asked
                device.panel.open(Picker(device, self.stuck))

    def press(self, key: int) -> None:
        device = self.device
        if key == BACK:
            self.leave()
        elif not self._let_go:
            return
        elif key == CAPSTONE:
            device.panel.open(Picker(device, self.stuck))
        else:  # any key will do, since OK may be the one that is badly wired
            self.device.panel.open(Walk(self.device, self.stuck))

    def draw(self, text: "Text", lights: "Lights") -> None:
        text.headline().put(b"Self-test")
        jammed = self.stuck >> CAPSTONE & 1
        if self._let_go:
            text.line(2).put(b"OK, <> or 1 to 8:")
            text.line(3).put(b" test everything")
            text.line(4).put(b"Capstone: pick dice")
        elif jammed:
            text.line(2, 3).put(b"The capstone is stuck or its wires touch. The game starts soon")
        else:
            text.line(2, 2).put(b"Let go of the capstone")
        if self.stuck:
            text.line(6).put(b"Stuck: ").put(key_names(self.stuck))
        text.line(7).put(b"Back: to the game")
        lights.pips(3, WHITE | BLINK if jammed else SAND)
