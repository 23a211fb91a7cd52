"""The loop: keys, then the screen, then the journal, and only then the lights, the text and the sound.

A pass does one job, such as drawing, sending the LEDs or sending one page, so that no press waits long.
"""

from time import sleep_ms

from pyramid_rules.compat import const

from .drivers.clock import ticks_ms
from .link.listener import Listener
from .ui.gestures import Gestures

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .device import Device

_IDLE_MS = const(4)
_DRAFT_MS = const(1000)  # the pause after which a half-entered number is saved


class Loop:
    def __init__(self, device: "Device") -> None:
        self._device = device
        self._gestures = Gestures(device)
        self._listener = Listener(device)
        self._page_next = False

    def step(self) -> None:
        device = self._device
        now = ticks_ms()
        idle = device.idle
        live = self._listener.live
        if live and live.swallows_keys(now):
            self._work(now)
        elif (not idle.stage or idle.woken(now)) and self._gestures.follow(now):
            idle.wake()
        else:
            self._work(now)
        if device.match.unsaved:
            device.save()

    def _work(self, now: int) -> None:
        device = self._device
        panel = device.panel
        device.sound.tick(now)
        if panel.advance(now):
            self._page_next = True
            return
        if self._page_next:  # so that a screen that always redraws or thinks starves nothing
            self._page_next = False
            if device.display.send_page(now) or self._listener.poll(now):
                return
        thinking = self._page_next = panel.screen.tick(now)
        if (
            thinking
            or device.match.unsaved
            or panel.stale
            or panel.stale_lights
            or device.display.send_page(now)
        ):
            return
        if device.leds.due(now):
            device.leds.send(now)
        elif not self._listener.poll(now):
            if device.idle.keep_time(now) > _DRAFT_MS:
                device.match.note_draft()
            sleep_ms(_IDLE_MS)
