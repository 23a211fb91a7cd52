"""`machine.SPI`. A bus has one part on it, or none, which hears it only while selected."""

from ..chip import Chip
from .pin import gpio_number

_APB_HZ = 80_000_000
_MATRIX_HZ = 26_666_667  # the most that ESP-IDF allows on any pins but the bus's own
_OWN_PINS = {1: (14, 13, 12), 2: (18, 23, 19)}
_TRANSFER_US = 30  # an estimate of what ESP-IDF's driver adds


class SPI:
    _chip: Chip

    def __init__(
        self,
        bus: int,
        baudrate: int = 500_000,
        *,
        polarity: int = 0,
        phase: int = 0,
        sck: object,
        mosi: object,
        miso: object,
    ) -> None:
        if bus not in _OWN_PINS:
            raise ValueError(f"SPI({bus}) doesn't exist")
        self._bus, self._mode = bus, 2 * polarity + phase
        self._pins = gpio_number(sck), gpio_number(mosi), gpio_number(miso)
        self._wired = self._chip.board.spi_parts.get(self._pins)
        self.init(baudrate=baudrate)

    def init(self, *, baudrate: int) -> None:
        """As on the board, the speed belongs to the bus and not to this object."""
        hertz = _APB_HZ // -(-_APB_HZ // baudrate)
        if hertz > _MATRIX_HZ and self._pins != _OWN_PINS[self._bus]:
            raise OSError("invalid configuration")
        self._chip.spi_hertz[self._bus] = hertz

    def _transfer(self, sent: bytes, answer: bytearray | None) -> None:
        if not sent:
            raise ValueError("buffer too short")
        chip = self._chip
        hertz = chip.spi_hertz[self._bus]
        chip.wait_for_bus(_TRANSFER_US + len(sent) * 8000 // (hertz // 1000))
        if self._wired:
            part, select, is_data = self._wired
            if chip.driven_low[select]:
                part.exchange(sent, answer, not chip.driven_low[is_data], hertz, self._mode)

    def write(self, data: bytes) -> None:
        self._transfer(data, None)

    def write_readinto(self, data: bytes, answer: bytearray) -> None:
        if len(data) != len(answer):
            raise ValueError("buffers must be the same length")
        self._transfer(data, answer)

    def read(self, count: int) -> bytes:
        answer = bytearray(count)
        self._transfer(bytes(count), answer)
        return bytes(answer)
