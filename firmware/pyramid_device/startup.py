"""What comes first at a boot, and the one handle on the running device."""

from . import boards, modules
from .drivers import chip

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from .device import Device

device: "Device | None" = None  # for the REPL, the simulator and tests


def start(run: "Callable[[Device], None] | None" = None) -> None:
    """Boot, and run for ever. A test that steps the loop itself is handed the device through `run`."""
    global device
    handover = chip.take_handover()
    board = boards.recorded()
    if not handover:
        modules.load(board).power_on()
    chip.speed_up()
    from .device import Device  # only now, since these imports take a second
    from .recovery import keep_running

    device = Device(modules.load(board + ".board").Board, handover)
    (run or keep_running)(device)
