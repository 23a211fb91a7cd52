"""Gathers the host's request lines from the serial port."""

import select
import sys

from pyramid_rules.compat import const

from ..drivers.clock import ticks_diff

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..device import Device
    from .live import Live

_MOST_LINE_BYTES = const(240)  # a whole request fits the port's 259-byte ring
_QUIET_MS = const(3000)  # after which the code that answers is dropped
_UNFOLLOWED_MS = const(10_000)  # and after which the code for the live verbs is
_LIVE_VERBS = const((b"follow ", b"move ", b"fix ", b"undo ", b"back "))

_HASH = const(35)
_QUERY = const(63)
_LINE_FEED = const(10)
_RETURN = const(13)


class Listener:
    def __init__(self, device: "Device") -> None:
        self._device = device
        self._input = sys.stdin.buffer
        self._poller = select.poll()
        self._poller.register(sys.stdin, select.POLLIN)
        self._byte = bytearray(1)
        self._line = bytearray(_MOST_LINE_BYTES)
        self._length = 0  # zero between requests
        self._answering = False  # whether the code that answers is loaded
        self._heard_at = self._since = 0  # of the last request for that code, and for the live verbs
        self.live: Live | None = None
        self._has_input()  # the first poll allocates

    def poll(self, now: int) -> bool:
        """Answer a request if a whole one has come. Returns whether any of one did.

        Bytes outside a request cost no allocation.
        """
        before = self._length
        for _ in range(_MOST_LINE_BYTES):  # bounded, so that a flood cannot hold up the keys
            if not self._has_input() or not self._input.readinto(self._byte):
                break
            byte = self._byte[0]
            length = self._length
            self._length = 0
            if byte == _LINE_FEED or byte == _RETURN:
                if length > 2:
                    verb = self._live_verb(length)
                    if verb and self.live and self.live.answer(verb, length, now):
                        self._since = now
                    else:
                        self._heard_at = now
                        self.answer(length)
                        self._device.leds.resend_later()
                    return True
            elif byte == _HASH:
                self._line[0] = byte
                self._length = 1
            elif 1 < length < _MOST_LINE_BYTES or (length == 1 and byte == _QUERY):
                self._line[length] = byte
                self._length = length + 1
        if self.live and ticks_diff(now, self._since) > _UNFOLLOWED_MS:
            self.live = None
            self._answering = True
            self._heard_at = self._since
        if self._answering and ticks_diff(now, self._heard_at) > _QUIET_MS:
            switcher = self._device.switcher
            if self._device.panel.screen is switcher.home:
                self._answering = False
                switcher.drop_extras()
        return self._length > before

    def _has_input(self) -> bool:
        ready = False
        for _ in self._poller.ipoll(0):
            ready = True
        return ready

    def _live_verb(self, length: int) -> bytes:
        at = self._line.find(b" ", 0, length) + 1
        for verb in _LIVE_VERBS:
            if at and self._line.startswith(verb, at):
                return verb
        return b""

    def answer(self, length: int) -> None:
        if verb := self._live_verb(length):
            from .live import Live

            self._since = self._heard_at
            self.live = Live(self._device, self._line)
            self.live.answer(verb, length, self._since)
        else:
            self._answering = True
            from .requests import answer

            answer(self._device, bytes(self._line[:length]))
