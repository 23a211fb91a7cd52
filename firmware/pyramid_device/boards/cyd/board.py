"""The touch board's parts, put together."""

from machine import PWM, Pin

from pyramid_rules.compat import const, once

from ... import modules
from ...drivers.sound import Sound
from ...storage.settings import BRIGHTNESS, COLOUR_BLIND
from .display import Display
from .picture import Sketch
from .pins import BACKLIGHT_PIN, SPEAKER_PIN
from .touch import Touch

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from ...device import Device
    from ...ui.legend import Legend
    from ...ui.text import Text

_DUTIES = const((8000, 20000, 42000, 53000, 65535))  # by the brightness setting
_BACKLIGHT_HZ = const(5010)  # no note's pitch, so that it never shares a timer with the sound


class Board:
    SELF_TEST = "boards.cyd.selftest"
    SELF_TEST_LABEL = b"Self-test, set-up"
    CAPSTONE = b"pyramid"
    NUMBERED = False
    LIGHTS = Sketch

    @once
    def __init__(self, text: "Text", lights: "Any", legend: "Legend") -> None:
        self.display = self.leds = Display(text, lights)
        fit, self.is_new = modules.briefly(lambda: modules.load("boards.cyd.fit").fit_at_boot())
        self.keys = Touch(self.display, fit)
        self.sound = Sound(SPEAKER_PIN)
        self.place: Callable[[Legend], None] | None = None  # the set-up's own placing of its button
        self.restore: Callable[[], None] | None = None  # what undoes a set-up that is left half done
        self._duty = _DUTIES[2]
        self._backlight = PWM(Pin(BACKLIGHT_PIN), freq=_BACKLIGHT_HZ, duty_u16=self._duty)

    def configure(self, settings: bytearray) -> None:
        """This also ends whatever the self-test was showing."""
        if self.restore:
            self.restore()
        self._duty = _DUTIES[settings[BRIGHTNESS]]
        self.display.picture.every_letter = settings[COLOUR_BLIND] == 1
        self.fade(0)

    def lay_out(self, text: "Text", legend: "Legend") -> None:
        """A screen with no keys, such as a tumble, soon passes. Less flickers if the buttons stay."""
        display, buttons = self.display, self.display.buttons
        display.keeps_picture = not (legend.count or buttons.listing) and buttons.count > 0
        if self.place:
            self.place(legend)
        elif not display.keeps_picture:
            buttons.place(legend, display.picture.steady)

    def fade(self, stage: int) -> None:
        self.keys.resting = stage > 0
        self._backlight.duty_u16(self._duty if not stage else self._duty // 6 if stage == 1 else 0)

    def slap_timer(self, device: "Device", tick_us: int) -> None:
        """One touch point cannot judge a race."""

    def shut_down(self) -> None:
        """A restart stops every PWM, which would black out the loading screen."""
        Pin(BACKLIGHT_PIN, Pin.OUT, value=1)
