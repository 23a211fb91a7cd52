"""Keeps the lights and the display showing the open screen, and any notice or banner over it."""

from pyramid_rules.compat import const, once

from ..drivers.clock import ticks_add, ticks_diff, ticks_ms
from .banner import Banner
from .pixels import COLUMNS, copy
from .screen import Screen
from .text import ROWS, Text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..device import Device

_NOTICE_MS = const(2500)
_NOTICE_ROWS = const(4)

# How far the latest picture has come.
_SENT = const(0)
_DRAWN = const(1)
_LAID_OUT = const(2)
_UNCOVERED = const(3)  # lit, but for the banner
_LIT = const(4)


class Panel:
    @once
    def __init__(self, device: "Device") -> None:
        self.screen = Screen(device)
        self.stale = True  # whether the panel must be redrawn
        self.stale_lights = False  # or only its lights
        self.message = b""  # how the notice begins, if there is one
        self.note = Text(_NOTICE_ROWS)  # all of it
        self.message_end = 0
        self.banner = Banner()
        self._device = device
        self._stage = _SENT

    def open(self, screen: Screen) -> None:
        self.screen = screen
        self.stale = True
        self.banner.hush()

    def redraw(self) -> None:
        self.stale = True

    def relight(self) -> None:
        """Ask for an animation's next frame: the text stays, and `Screen.light` gets cleared lights."""
        self.stale_lights = True

    def notice(self, message: bytes, length_ms: int = _NOTICE_MS) -> Text:
        """Show a few rows at the bottom, for a moment or until the next press. More words may be added."""
        self.message = message
        self.message_end = ticks_add(ticks_ms(), length_ms)
        self.stale = True
        if message:
            self.note.clear()
            self.note.line(0, _NOTICE_ROWS).put(message)
        return self.note

    def advance(self, now: int) -> bool:
        """Take one step of a picture: draw, lay out the keys, light or send. False if none is under way."""
        if self.message and ticks_diff(now, self.message_end) >= 0:
            self.notice(b"")
        if self.stale:
            self.draw()
        elif self._stage == _LIT:
            self._device.leds.show(now)
            self._stage = _SENT
        elif self._stage == _DRAWN:
            self.lay_out()
        elif self._stage == _LAID_OUT or self.stale_lights:
            self.light()
        elif self._stage == _UNCOVERED:
            self._cover()
        elif (
            self.banner.busy
            and not self._device.display.behind()
            and self.banner.advance(now, self._device.lights)
        ):
            self._cover()
        else:
            return False
        return True

    def flush(self) -> None:
        """Fall silent and bring the whole panel up to date, before something holds up the loop."""
        device = self._device
        device.sound.tone(0)
        self.draw()
        while self.advance(ticks_ms()):
            pass
        while device.display.behind() and device.display.send_page(ticks_ms()):
            pass

    def draw(self) -> None:
        text = self._device.text
        lights = self._device.lights
        text.clear()
        text.named = 0
        lights.clear()
        self.screen.draw(text, lights)
        text.finish()
        self.stale = self.stale_lights = False
        self._stage = _DRAWN

    def lay_out(self) -> None:
        device = self._device
        text = device.text
        device.legend.clear()
        device.legend.undoes = self.screen is device.switcher.home and not self.screen.cancels()
        self.screen.offer(device.legend)
        device.board.lay_out(text, device.legend)
        if self.message:
            rows = self.note.next_row()
            copy(text.cells, (ROWS - rows) * COLUMNS, self.note.cells, 0, rows * COLUMNS)
            text.invert(ROWS - rows, 0, rows * COLUMNS)
        device.display.notice_changes(ticks_ms())
        self._stage = _LAID_OUT

    def light(self) -> None:
        lights = self._device.lights
        if self.stale_lights:
            self.stale_lights = False
            lights.clear()
        self.screen.light(lights)
        self._stage = _UNCOVERED if self.banner.showing else _LIT

    def _cover(self) -> None:
        if self.banner.showing:
            self.banner.light(self._device.lights)
            self._stage = _LIT
        else:
            self.stale = True
