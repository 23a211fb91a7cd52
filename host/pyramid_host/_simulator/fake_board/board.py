"""An ESP32 board with nothing fitted. A module such as `devkit` wires parts to its pins."""

from .clock import Clock
from .parts.switches import Switches
from .parts.uart import Uart

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from .parts.lcd import Backlight, Lcd
    from .parts.leds import Leds
    from .parts.oled import Oled
    from .parts.piezo import Piezo
    from .parts.touch import Touch


class Board:
    def __init__(self, clock: Clock, chip_id: bytes) -> None:
        self.clock = clock
        self.chip_id = chip_id
        self.uart = Uart(clock)
        self.switches = Switches(clock)
        self.led_chains: dict[int, Leds] = {}  # by GPIO
        self.speakers: dict[int, Piezo] = {}  # by GPIO
        self.i2c_parts: dict[tuple[int, int], Oled] = {}  # by the GPIOs of the clock and the data
        self.lamps: dict[int, Backlight] = {}  # by GPIO
        # By the GPIOs of SCK, MOSI and MISO: the part, and the GPIOs that select it and that mark its data.
        self.spi_parts: dict[tuple[int, int, int], tuple[Lcd | Touch, int, int]] = {}
        self.pull_ups = [0, 0]  # the board's own: a bit for each GPIO, as in the two input registers
        self.held_high = [0, 0]  # the same, for inputs that a part holds high
        self.faults: list[str] = []  # what would harm or baffle a real part
        self.stopwatch: Callable[[], int] | None = None  # microseconds of real work since it was last asked

    def report_crash(self, error: BaseException) -> None:
        """Of an interrupt's handler. A real board prints it and carries on."""
        raise error
