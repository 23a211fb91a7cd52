"""The two I2C drivers of `machine`. A bus has one part on it, or none."""

from ..chip import CALL_US, Chip
from .pin import gpio_number

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import NoReturn

_TIMEOUT_US = 50_000
_ETIMEDOUT = 116
# A byte of SoftI2C is 20 delays and 1,600 instructions, as counted on the stock image under emulation.
_DELAYS_A_BYTE = 20
_WORK_A_BYTE_US = 15


def _time_out(chip: Chip, timeout_us: int) -> "NoReturn":
    chip.spend(timeout_us, True)
    raise OSError(_ETIMEDOUT, [])  # a locked heap refuses the list, as it would not refuse the exception


class I2C:
    """ESP-IDF 5.5.2's can spin for ever after a NACK (espressif/esp-idf#17720). This one always does."""

    _chip: Chip

    def __init__(self, bus: int = 0, *, scl: object = 18, sda: object = 19, freq: int = 400_000) -> None:
        if bus not in (0, 1):
            raise ValueError(f"I2C({bus}) doesn't exist")
        self._part = self._chip.board.i2c_parts.get((gpio_number(scl), gpio_number(sda)))
        self._kilohertz = freq // 1000

    def writeto(self, address: int, message: bytes, stop: bool = True) -> int:
        chip, part = self._chip, self._part
        if part and part.fault == "stuck":
            chip.board.uart.send(b"E (1234) i2c.master: I2C software timeout\r\n")
            _time_out(chip, _TIMEOUT_US)
        chip.wait_for_bus((1 + len(message)) * 9000 // self._kilohertz)
        if not part or part.fault or address != part.address or not part.answers:
            self._spin()
        part.hear(message, 0, len(message), True)
        part.hear_stop()
        return len(message)

    def _spin(self) -> "NoReturn":
        """Not even Ctrl-C ends it."""
        self._chip.board.faults.append("the hardware I2C driver spins for ever after a NACK")
        clock = self._chip.clock
        while True:
            clock.advance_to(clock.next_due_us)


class SoftI2C:
    _chip: Chip

    def __init__(self, scl: object, sda: object, *, freq: int = 400_000, timeout: int = _TIMEOUT_US) -> None:
        self._scl, self._sda = gpio_number(scl), gpio_number(sda)
        self._part = self._chip.board.i2c_parts.get((self._scl, self._sda))
        self._byte_us = _DELAYS_A_BYTE * max(1, 500_000 // freq) + _WORK_A_BYTE_US
        self._timeout_us = timeout
        self._chip.inputs_off[self._sda] = False
        self._address_is_next = self._is_heard = False

    def start(self) -> None:
        self._address_is_next, self._is_heard = True, False
        self._raise_clock()

    def write(self, data: bytes) -> int:
        """Returns how many bytes seemed acknowledged, and sends none after the first that did not.

        A part that is pulled out meanwhile takes none.
        """
        self._raise_clock()
        if not data:
            return 0
        part, begins = self._part, self._address_is_next
        self._address_is_next = False
        if part:
            self._is_heard = not part.fault and (data[0] == part.address << 1 if begins else self._is_heard)
        count = len(data) if self._reads_low() else 1
        self._chip.wait_for_bus(self._byte_us * count)
        if part and self._is_heard:
            part.hear(data, 1 if begins else 0, count, begins)
        return count if self._reads_low() else 0

    def stop(self) -> None:
        if self._part and self._is_heard and not self._part.fault:
            self._part.hear_stop()
        self._address_is_next = self._is_heard = False
        self._raise_clock()

    def _reads_low(self) -> bool:
        part = self._part
        if part and self._is_heard and part.answers and not part.fault:
            return True
        return self._chip.inputs_off[self._sda] == 1 or self._floats(self._sda)

    def _floats(self, gpio: int) -> bool:
        """The bus's pull-ups are on the part. Without them and the chip's own, a line reads low."""
        return (not self._part or self._part.fault == "absent") and not self._chip.is_pulled_up(gpio)

    def _raise_clock(self) -> None:
        fault = self._part.fault if self._part else "absent"
        if fault and (fault == "stuck" or self._floats(self._scl)):
            _time_out(self._chip, self._timeout_us)
        self._chip.spend(CALL_US)
