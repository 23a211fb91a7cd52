"""What the self-test's screens share. Each one gives up when it is left alone, so none can trap a player."""

from pyramid_rules.compat import const

from ....drivers.clock import ticks_diff, ticks_ms
from ....ui.lights import PIP_COUNT, PIPS_PER_FACE
from ....ui.screen import Screen
from ..pins import LED_COUNT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ....device import Device
    from ..leds import Leds
    from ..oled import Oled

KEY_NAMES = const(
    (b"1", b"2", b"3", b"4", b"5", b"6", b"7", b"8", b"Left", b"Right", b"OK", b"Back", b"Capstone", b"Shake")
)
IN_ORDER = const(b"From the left: red, green, blue pips?")
FAINT = const(20)  # one colour of every LED at this level is within the power budget
BRIGHT = const(80)
_STUCK_MS = const(4000)


def key_names(keys: int, room: int = 14) -> bytes:
    """The keys of a mask, in `room` characters. Dots stand for those that do not fit."""
    names = [name for key, name in enumerate(KEY_NAMES) if keys >> key & 1]
    shown = len(names)
    while len(b" ".join(names[:shown])) > (room if shown == len(names) else room - 3):
        shown -= 1
    return b" ".join(names[:shown]) + (b"..." if shown < len(names) else b"")


class Stage(Screen):
    raw_keys = True
    allocates = True
    timeout_ms = 20_000

    def __init__(self, device: "Device", stuck: int) -> None:
        super().__init__(device)
        board: Any = device.board
        self.oled: Oled = board.display
        self.leds: Leds = board.leds
        self.stuck = stuck  # a bit for each key that has stayed closed for too long
        self._down = device.keys.down
        self._changed_at = ticks_ms()

    def tick(self, now: int) -> bool:
        down = self.device.keys.down
        if down != self._down:
            self._down = down
            self._changed_at = now
        still_ms = ticks_diff(now, self._changed_at)
        stuck = down if still_ms > _STUCK_MS else self.stuck & down
        if stuck != self.stuck:
            self.stuck = stuck
            self.device.panel.redraw()
        if still_ms > self.timeout_ms:
            self.leave()
        else:
            self.advance(now)
        return False

    def advance(self, now: int) -> None:
        """Do what this screen does as time passes. `tick` calls it until the screen gives up."""

    def save(self, setting: int, value: int) -> None:
        device = self.device
        if device.settings[setting] != value:
            device.settings[setting] = value
            device.sound.stop()  # a note would drone on through an erase
            device.store.save_settings()
        device.apply_settings()

    def light_raw(self, leds: "range | tuple[int, ...]", places: "tuple[int, ...]", level: int) -> None:
        """Add to this frame by place in the chain and in the LED's three bytes, whatever the settings say."""
        chain = self.leds.raw = self.leds.raw or bytearray(LED_COUNT * 3)
        for led in leds:
            for place in places:
                chain[led * 3 + place] = level

    def light_in_order(self, order: bytes) -> None:
        """Each face shows red, green and blue from the left if this is the LEDs' colour order."""
        for pip, letter in enumerate((b"R", b"G", b"B")):
            self.light_raw(range(pip, PIP_COUNT, PIPS_PER_FACE), (order.index(letter),), BRIGHT)

    def leave(self) -> None:
        self.device.apply_settings()
        self.device.switcher.return_to_game()
