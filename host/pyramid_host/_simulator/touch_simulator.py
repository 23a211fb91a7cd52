"""The simulator of the touch board, which `Simulator(board="cyd")` makes."""

from array import array
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pyramid_device.boards.cyd.pins import HEIGHT, WIDTH
from pyramid_device.ui.lights import MATRIX_WIDTH, PIP_COUNT

from .fake_board import cyd
from .fake_board.parts.leds import Colour
from .simulator import TAP_MS, Simulator

if TYPE_CHECKING:
    from PIL.Image import Image

_STEP_MS = 10
_LONGEST_CHANGE_MS = 1000  # a tumble or a bot can keep the buttons changing
_LIFT_MS = 15


class TouchSimulator(Simulator):
    """Its parts are `flash`, `lcd`, `backlight`, `screen` (the touch), `piezo`, `uart` and `switches`.

    A key is its button on the screen, or else `boot` or `button`, which is the one on GPIO 27.
    """

    BOARD = "cyd"

    def _take_parts(self) -> None:
        parts = self.board.parts
        assert isinstance(parts, cyd.Cyd)
        self.lcd, self.backlight, self.screen, self._parts = parts.lcd, parts.backlight, parts.touch, parts
        self._finger_on: str | None = None

    def _writes(self) -> int:
        return self.lcd.writes

    # Touches

    def buttons(self) -> list[dict[str, Any]]:
        """Each one's `key`, `label` and `box`: x, y, width and height."""
        self.settle()
        return cyd.buttons(self.device) if self.device else []

    def await_buttons(self) -> None:
        """As a person does, look before touching: a button that has only just changed takes no touch."""
        for _ in range(_LONGEST_CHANGE_MS // _STEP_MS):
            device = self.device
            if not device or not (device.display.buttons.fresh or device.panel.stale):
                break
            self.run(_STEP_MS)
            self.finish_loading()

    def touch(self, x: int, y: int, duration_ms: float = TAP_MS) -> None:
        self.await_buttons()
        self.screen.land(x, y)
        self.wait(duration_ms)
        self.screen.lift()
        self._after_release()

    def hold(self, key: str | int, duration_ms: float) -> None:
        self.await_buttons()
        super().hold(key, duration_ms)

    def _after_release(self) -> None:
        self.run(_LIFT_MS)
        super()._after_release()

    def _move(self, key: str, press: bool, after_us: int) -> None:
        if key not in (*cyd.SWITCH_PINS, *cyd.KEY_NAMES.values(), "shake"):
            raise ValueError(f"there is no key '{key}'")
        if after_us:
            self.clock.at(self.now_us + after_us, partial(self._move, key, press, 0))
        elif key in cyd.SWITCH_PINS:
            self.switches.move(key, press)
        elif not press and key == self._finger_on:
            self._finger_on = None
            self.screen.lift()
        elif key == "capstone" and (not press or not self.device or self.device.keys.anywhere):
            self.switches.move("boot", press)  # at power-on and in the first run, BOOT is the only one
        elif press and self._finger_on is None and self.device:
            for button in cyd.buttons(self.device):
                if button["key"] == key:
                    x, y, width, height = button["box"]
                    self._finger_on = key
                    self.screen.land(x + width // 2, y + height // 2)
                    return

    def power_on(self) -> None:
        if self._finger_on == "capstone":
            self.up("capstone")
            self.down("boot")
        super().power_on()

    # What it shows

    def _lines(self) -> list[str]:
        return cyd.lines(self.device) if self.device else [""] * 8

    def highlights(self) -> list[str]:
        self.settle()
        return cyd.lines(self.device, True) if self.device else [""] * 8

    def brightness(self) -> float:
        return self._parts.brightness()

    def _colours(self) -> list[Colour]:
        lit = self.device and self.brightness()
        return cyd.colours(self.device) if lit else [(0, 0, 0)] * (PIP_COUNT + 8 * MATRIX_WIDTH)

    def pips(self) -> list[Colour]:
        return self._colours()[:PIP_COUNT]

    def matrix(self) -> list[list[Colour]]:
        colours = self._colours()
        return [colours[at : at + MATRIX_WIDTH] for at in range(PIP_COUNT, len(colours), MATRIX_WIDTH)]

    def pixels(self) -> "Image":
        """The display's own, as the panel shows them. A backlight that is on counts as fully on."""
        from PIL import Image, ImageChops

        self.settle()
        words = array("H", self.lcd.memory if self.brightness() else bytes(len(self.lcd.memory)))
        words.byteswap()
        order = "RGB;16" if self.lcd.swapped else "BGR;16"
        picture = Image.frombytes("RGB", (WIDTH, HEIGHT), words.tobytes(), "raw", order)
        return ImageChops.invert(picture) if self.lcd.negative and self.brightness() else picture

    def shot(self, path: Path | str) -> None:
        Path(path).parent.mkdir(parents=True, exist_ok=True)
        self.pixels().save(path, "PNG", optimize=True)
