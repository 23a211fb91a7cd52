"""The two I2C drivers of `machine`, with the display as the only part on the bus."""

from typing import Any, NoReturn

from pyramid_device.boards.devkit import pins

from ...stock.errors import ERRNO, os_error
from ..chip import CALL_US, Chip
from .pin import gpio_number

_TIMEOUT_US = 50_000
# A byte of SoftI2C is 20 delays and 1,600 instructions, as counted on the stock image under emulation.
_DELAYS_A_BYTE = 20
_WORK_A_BYTE_US = 15


def _is_wired(scl: object, sda: object) -> bool:
    return (gpio_number(scl), gpio_number(sda)) == (pins.SCL_PIN, pins.SDA_PIN)


class DataPad:
    """The IO_MUX register of the data line's pin. With its input switched off, the pin reads low."""

    ADDRESS = {21: 0x3FF4907C}[pins.SDA_PIN]
    _INPUT_ON = 1 << 9
    _OTHER_BITS = 0x2900  # the GPIO function, the usual drive and the pull-up

    def __init__(self) -> None:
        self.input_on = True

    def read(self) -> int:
        return self._OTHER_BITS | self._INPUT_ON * self.input_on

    def write(self, value: int) -> None:
        if value & ~self._INPUT_ON != self._OTHER_BITS:
            raise ValueError(f"{value:#x} in the data pin's register is not simulated")
        self.input_on = bool(value & self._INPUT_ON)


class I2C:
    """ESP-IDF 5.5.2's can spin for ever after a NACK (espressif/esp-idf#17720). This one always does."""

    _chip: Chip

    def __init__(self, bus: int = 0, /, *, scl: Any = 18, sda: Any = 19, freq: int = 400_000) -> None:
        if bus not in (0, 1):
            raise ValueError(f"I2C({bus}) doesn't exist")
        self._wired = _is_wired(scl, sda)
        self._hertz = freq

    def writeto(self, address: int, buffer: Any, stop: bool = True, /) -> int:
        message = bytes(memoryview(buffer))
        chip, oled = self._chip, self._chip.board.oled
        if oled.fault == "stuck":
            chip.spend(_TIMEOUT_US, stalled=True)
            chip.board.uart.send(b"E (1234) i2c.master: I2C software timeout\r\n")
            raise os_error(ERRNO["ETIMEDOUT"])
        chip.spend((1 + len(message)) * 9 * 1_000_000 // self._hertz)
        if oled.fault or not self._wired or address != oled.address or not oled.answers:
            self._spin()
        oled.receive(message)
        return len(message)

    def _spin(self) -> NoReturn:
        """Not even Ctrl-C ends it."""
        self._chip.board.faults.append("the hardware I2C driver spins for ever after a NACK")
        clock = self._chip.clock
        while True:
            clock.advance_to(clock.next_due_us)


class SoftI2C:
    _chip: Chip
    _pad: DataPad

    def __init__(self, scl: Any, sda: Any, *, freq: int = 400_000, timeout: int = _TIMEOUT_US) -> None:
        self._wired = _is_wired(scl, sda)
        self._scl, self._sda = gpio_number(scl), gpio_number(sda)
        self._byte_us = _DELAYS_A_BYTE * max(1, 500_000 // freq) + _WORK_A_BYTE_US
        self._timeout_us = timeout
        self._pad.input_on = True
        self._heard: bytearray | None = None  # by the display since the start, its address first

    def start(self) -> None:
        self._heard = bytearray()
        self._raise_clock()

    def write(self, buffer: Any, /) -> int:
        """Returns how many bytes seemed acknowledged, and sends none after the first that did not.

        A display that is pulled out meanwhile takes none.
        """
        data = bytes(memoryview(buffer))
        self._raise_clock()
        sent = data if self._reads_low(data) else data[:1]
        listened = self._listens(data)
        self._chip.spend(self._byte_us * len(sent))
        self._heard = self._heard + sent if self._heard is not None and listened else None
        return len(sent) if self._reads_low(data) else 0

    def stop(self) -> None:
        heard, self._heard = self._heard, None
        if heard and len(heard) > 1 and not self._chip.board.oled.fault:
            self._chip.board.oled.receive(bytes(heard[1:]))
        self._raise_clock()

    def _listens(self, data: bytes) -> bool:
        oled = self._chip.board.oled
        addressed = self._heard is not None and (self._heard or data)[:1] == bytes([oled.address << 1])
        return addressed and self._wired and not oled.fault

    def _reads_low(self, data: bytes) -> bool:
        answers = self._listens(data) and self._chip.board.oled.answers
        return answers or self._floats(self._sda) or (self._wired and not self._pad.input_on)

    def _floats(self, gpio: int) -> bool:
        """The bus's pull-ups are on the display. Without them and the chip's own, a line reads low."""
        unloaded = not self._wired or self._chip.board.oled.fault == "absent"
        return unloaded and not self._chip.pull_ups >> gpio & 1

    def _raise_clock(self) -> None:
        if self._chip.board.oled.fault == "stuck" or self._floats(self._scl):
            self._chip.spend(self._timeout_us, stalled=True)
            raise os_error(ERRNO["ETIMEDOUT"])
        self._chip.spend(CALL_US)
