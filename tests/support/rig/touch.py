"""The rigs as the touch board. Its pixels go nowhere: the firmware is asked for its words and buttons."""

import struct
from types import SimpleNamespace

from pyramid_device.boards.cyd.pins import TOUCH_IRQ
from pyramid_host._simulator.fake_board import cyd
from pyramid_host._simulator.simulator import TAP_MS

from .rigs import UnixRig, WasmRig

_STEP_MS = 40
_MOST_STEPS = 25  # a tumble or a bot can keep the buttons changing
_RELEASE_MS = 110  # the firmware's wait for a finger to settle, after a skipped stretch of idle passes


class TouchPanel:
    BOARD = "cyd"
    _finger_on = None

    def text(self) -> list[str]:
        self._look()
        return cyd.lines(SimpleNamespace(display=SimpleNamespace(cells=self._cells)))

    def buttons(self) -> list[dict]:
        """Once they take touches."""
        for _ in range(_MOST_STEPS):
            self._look()
            if not self._changing:
                break
            self.wait(_STEP_MS)
        return self._buttons

    def down(self, key: str | int) -> None:
        key = str(key)
        if key in cyd.SWITCH_PINS:
            self._bounce(cyd.SWITCH_PINS[key], 0)
            return
        self._look()
        for button in self._buttons:
            if button["key"] == key and self._finger_on is None:
                x, y, width, height = button["box"]
                self._finger_on = key
                self._order(b"T", x + width // 2 | y + height // 2 << 8)
                self._bounce(TOUCH_IRQ, 0)

    def up(self, key: str | int) -> None:
        if str(key) in cyd.SWITCH_PINS:
            self._bounce(cyd.SWITCH_PINS[str(key)], 1)
        elif str(key) == self._finger_on:
            self._finger_on = None
            self._bounce(TOUCH_IRQ, 1)

    def hold(self, key: str | int, duration_ms: float = TAP_MS) -> None:
        self.buttons()
        self.down(key)
        self.wait(duration_ms)
        self.up(key)
        self.wait(_RELEASE_MS)

    def _look(self) -> None:
        self._buttons, self._cells, self._changing = [], b" " * 168, True  # as they stay during a restart
        self._order(b"B")
        self.wait(1)

    def _take(self, kind: bytes, payload: bytes) -> None:
        super()._take(kind, payload)
        if kind == b"B":
            self._slot = struct.unpack("<Bih", payload)
        elif kind == b"N" and self._slot[0] in cyd.KEY_NAMES:
            self._buttons.append(cyd.button(*self._slot, payload))
        elif kind in (b"T", b"C"):  # the text, of a screen that is still or changing
            self._cells, self._changing = payload, kind == b"C"


class TouchUnixRig(TouchPanel, UnixRig):
    pass


class TouchWasmRig(TouchPanel, WasmRig):
    pass
