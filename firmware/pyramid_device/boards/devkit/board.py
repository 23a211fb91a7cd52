"""The DevKit's parts, put together."""

from pyramid_rules.compat import once

from ... import modules
from ...drivers.clock import ticks_ms
from ...drivers.sound import Sound
from ...storage.settings import BRIGHTNESS, COLOUR_BLIND, COLOUR_ORDER, LAYOUT, OLED_OFFSET
from ...ui.lights import Lights
from .keys import Keys
from .leds import Leds
from .legend import write_legend
from .oled import Oled
from .pins import PIEZO_PIN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...device import Device
    from ...ui.legend import Legend
    from ...ui.text import Text
    from .slap_race import SlapRace


class Board:
    SELF_TEST = "boards.devkit.selftest.start"
    SELF_TEST_LABEL = b"Self-test"
    CAPSTONE = b"capstone"
    NUMBERED = True
    LIGHTS = Lights
    is_new = False

    @once
    def __init__(self, text: "Text", lights: "Lights", legend: "Legend") -> None:
        self.leds = Leds(lights.cells, legend.colours)
        self.sound = Sound(PIEZO_PIN)
        self.keys = Keys()
        self.display = Oled(text.cells, ticks_ms())

    def configure(self, settings: bytearray) -> None:
        """This also ends whatever the self-test was showing."""
        self.leds.raw = None
        self.leds.configure(
            settings[BRIGHTNESS], settings[LAYOUT], settings[COLOUR_ORDER], settings[COLOUR_BLIND]
        )
        self.display.border = False
        self.display.configure(settings[OLED_OFFSET])

    def lay_out(self, text: "Text", legend: "Legend") -> None:
        if legend.listed:
            modules.load("boards.devkit.lists").write_list(text, legend)
        elif legend.count:
            write_legend(text, legend)

    def fade(self, stage: int) -> None:
        self.leds.fade(stage)
        self.display.fade(stage)

    def slap_timer(self, device: "Device", tick_us: int) -> "SlapRace":
        from .slap_race import SlapRace

        return SlapRace(device, self.keys, tick_us)

    def shut_down(self) -> None:
        self.keys.shut_down()
