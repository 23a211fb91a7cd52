"""The Settings menu."""

from ..drivers.sound import DONE
from ..storage import settings
from .widgets import choose

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..device import Device

_SETTINGS = (
    (settings.BRIGHTNESS, b"Brightness: ", (b"1", b"2", b"3", b"4", b"5")),
    (settings.SOUND, b"Sound: ", (b"off", b"quiet", b"loud")),
    (settings.TUMBLE, b"Tumble: ", (b"short", b"normal", b"long")),
)


def show(device: "Device", at: int = 0) -> None:
    labels = [label + values[device.settings[setting]] for setting, label, values in _SETTINGS]
    choose(device, b"Settings", labels, lambda row: _change(device, row), device.switcher.open_menu, at)


def _change(device: "Device", row: int) -> None:
    setting, _, values = _SETTINGS[row]
    device.settings[setting] = (device.settings[setting] + 1) % len(values)
    device.store.save_settings()
    device.apply_settings()
    device.sound.play(DONE)
    show(device, row)
