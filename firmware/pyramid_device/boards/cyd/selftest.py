"""The self-test: one screen that shows each input, with a button for each output."""

from machine import Pin

from pyramid_rules.compat import const

from ...drivers.clock import ticks_diff, ticks_ms
from ...drivers.sound import FANFARE
from ...storage.settings import SOUND
from ...ui.keys import BACK, CAPSTONE
from ...ui.lights import LABEL_ROW, RED, SAND
from ...ui.screen import Screen
from .controller import identify
from .pins import LAMP_PINS
from .setup import SetUp

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ...device import Device
    from ...ui.legend import Legend
    from ...ui.lights import Lights
    from ...ui.text import Text
    from .board import Board

_SOUND_KEY = const(0)
_LAMP_KEY = const(1)
_SET_UP_KEY = const(2)
_LAMPS = const((b"red", b"green", b"blue", b"off"))
_TIMEOUT_MS = const(60_000)


def Start(device: "Device") -> Screen:
    """BOOT held at power-on is for a screen that cannot be read or touched."""
    board: Any = device.board
    return SetUp(device) if board.is_new or device.keys.down >> CAPSTONE & 1 else SelfTest(device)


class SelfTest(Screen):
    raw_keys = True
    allocates = True

    def __init__(self, device: "Device") -> None:
        super().__init__(device)
        board: Any = device.board
        self._board: Board = board
        self._controller = identify(self._board.display.canvas.wires)
        self._lamp = len(LAMP_PINS)
        self._inputs = self._read_inputs()
        self._used_at = ticks_ms()
        board.restore = self._restore

    def _restore(self) -> None:
        self._board.restore = None
        self._light(len(LAMP_PINS))

    def _read_inputs(self) -> "tuple[int, ...]":
        touch = self._board.keys
        return touch.x, touch.y, touch.boot(), touch.button()

    def _light(self, lamp: int) -> None:
        self._lamp = lamp
        for index, gpio in enumerate(LAMP_PINS):
            Pin(gpio, Pin.OUT, value=index != lamp)

    def press(self, key: int) -> None:
        device = self.device
        if key == _SOUND_KEY:
            device.sound.play(FANFARE)
            if not device.settings[SOUND]:
                device.panel.notice(b"Sound is off in Settings")
        elif key == _LAMP_KEY:
            self._light((self._lamp + 1) % len(_LAMPS))
        elif key == _SET_UP_KEY:
            self._restore()
            device.panel.open(SetUp(device))
        elif key == BACK:
            device.switcher.return_to_game()

    def tick(self, now: int) -> bool:
        if (inputs := self._read_inputs()) != self._inputs:
            self._inputs, self._used_at = inputs, now
            self.device.panel.redraw()
        elif ticks_diff(now, self._used_at) > _TIMEOUT_MS:
            self.device.switcher.return_to_game()
        return False

    def draw(self, text: "Text", lights: "Lights") -> None:
        x, y, boot, button = self._inputs
        text.headline().put(b"Self-test")
        text.line(2).put(b"Display").right(self._controller)
        text.line(3).put(b"Last touch").right(b"%d, %d" % (x, y))
        text.line(4).put(b"BOOT").right(b"up" if boot else b"pressed")
        text.line(5).put(b"Button on 27").right(b"up" if button else b"pressed")
        text.line(6).put(b"Lamp on back").right(_LAMPS[self._lamp])
        for colour in range(RED, SAND + 1):
            lights.box(1 + colour, 2, 1, LABEL_ROW - 2, colour)

    def offer(self, legend: "Legend") -> None:
        legend.offer(_SOUND_KEY, b"sound")
        legend.offer(_LAMP_KEY, b"lamp")
        legend.offer(_SET_UP_KEY, b"set up screen")
        legend.offer(BACK, b"to the game")
