"""The Settings menu."""

from ..drivers.sound import DONE
from ..storage import settings
from .widgets import Confirm, Menu, call

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..device import Device
    from ..ui.screen import Item

_SETTINGS = (
    (settings.BRIGHTNESS, b"Brightness: ", (b"1", b"2", b"3", b"4", b"5")),
    (settings.SOUND, b"Sound: ", (b"off", b"quiet", b"loud")),
    (settings.TUMBLE, b"Tumble: ", (b"short", b"normal", b"long")),
    (settings.COLOUR_BLIND, b"Colour-blind: ", (b"off", b"on")),
)


def show(device: "Device", at: int = 0) -> None:
    items: list[Item] = [
        (label + values[device.settings[setting]], call(_change, device, row))
        for row, (setting, label, values) in enumerate(_SETTINGS)
    ]
    items.append((device.board.SELF_TEST_LABEL, device.switcher.open_self_test))
    items.append((b"Reset settings", call(_ask_reset, device, len(items))))
    Menu(device, b"Settings", items, device.switcher.open_menu, at)


def _change(device: "Device", row: int) -> None:
    setting, _, values = _SETTINGS[row]
    device.settings[setting] = (device.settings[setting] + 1) % len(values)
    _keep(device, row)


def _ask_reset(device: "Device", row: int) -> None:
    def reset() -> None:
        device.settings[:] = settings.DEFAULTS
        _keep(device, row)

    question = b"Forget them all, the self-test's too? Games and names stay."
    Confirm(device, b"Reset settings", question, reset, call(show, device, row))


def _keep(device: "Device", row: int) -> None:
    device.store.save_settings()
    device.apply_settings()
    device.sound.play(DONE)
    show(device, row)
