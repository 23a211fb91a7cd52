"""What comes first at a boot, and the one handle on the running device."""

from .drivers import chip
from .ui.lights import Lights

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from .device import Device

device: "Device | None" = None  # for the REPL, the simulator and tests


def start(run: "Callable[[Device], None] | None" = None) -> None:
    """Boot, and run for ever. A test that steps the loop itself is handed the device through `run`."""
    global device
    handover = chip.take_handover()
    if not handover:  # LEDs keep their colours through a reset, and could brown out the port
        Lights().show(0)
    chip.speed_up()
    from .device import Device  # only now, since these imports take a second
    from .recovery import keep_running

    device = Device(handover)
    (run or keep_running)(device)
