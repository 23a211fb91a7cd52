"""The touch board as a page shows and works it."""

from .cyd import Cyd, buttons, lines

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Target = str | tuple[int, int]  # a key, or a pixel


class TouchPage:
    def __init__(self, parts: Cyd) -> None:
        self._parts = parts
        self._held: Target | None = None
        self._shown: object = None
        self._frame: dict[str, object] = {}

    def frame(self, device: "Any", state: str) -> dict[str, object]:
        """All but the pixels: the same object until they change. With no firmware running, no `device`."""
        lcd, brightness = self._parts.lcd, self._parts.brightness()
        shown = lcd.writes, lcd.negative, lcd.swapped, brightness, state
        if shown != self._shown:
            self._shown = shown
            self._frame = {
                "state": state,
                "brightness": brightness,
                "negative": lcd.negative,
                "swapped": lcd.swapped,
                "text": lines(device) if device else [],
                "buttons": buttons(device) if device else [],
            }
        return self._frame

    def takes(self, device: "Any", target: "Target") -> bool:
        """A button that has just changed ignores a finger, but a key is meant for whatever it does now."""
        return not (
            device and isinstance(target, str) and (device.panel.stale or device.display.buttons.fresh)
        )

    def move(self, device: "Any", target: "Target", press: bool) -> None:
        """A key touches its button, if the screen has one. There is only one finger."""
        touch = self._parts.touch
        if not press and target == self._held:
            self._held = None
            touch.lift()
        elif press and self._held is None:
            if not isinstance(target, str):
                self._held = target
                touch.land(*target)
            elif boxes := device and [each["box"] for each in buttons(device) if each["key"] == target]:
                x, y, width, height = boxes[0]
                self._held = target
                touch.land(x + width // 2, y + height // 2)
