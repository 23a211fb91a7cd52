"""The `machine` module: pins, the input registers, the LED bit stream, I2C, PWM and resets."""

from functools import partial
from typing import Any, NoReturn

from pyramid_device.boards.devkit import pins

from ..chip import CALL_US, Chip
from .i2c import I2C, DataPad, SoftI2C
from .pin import Pin, gpio_number, levels

_INPUT_REGISTER_SHIFTS = {0x3FF4403C: 0, 0x3FF44040: 32}
_SAMPLE_US = 10
_TIGHT_LOOP_READS = 64
_TIGHT_LOOP_SKIP_US = 500
_BITSTREAM_SET_UP_US = 150
_FULL_DUTY = 65535
_RTC_BYTES = 2048


class Registers:
    """Stands in for `mem32`, with only the two GPIO input registers and that of the display's data pin."""

    def __init__(self, chip: Chip, pad: DataPad) -> None:
        self._chip = chip
        self._pad = pad
        self._last_closed = 0

    def __setitem__(self, address: int, value: int) -> None:
        if address != DataPad.ADDRESS:
            raise ValueError(f"address {address:#x} is not simulated")
        self._pad.write(value)

    def __getitem__(self, address: int) -> int:
        if address == DataPad.ADDRESS:
            return self._pad.read()
        if address not in _INPUT_REGISTER_SHIFTS:
            raise ValueError(f"address {address:#x} is not simulated")
        chip = self._chip
        chip.unchanged_reads += 1
        if chip.unchanged_reads < _TIGHT_LOOP_READS:
            chip.spend(_SAMPLE_US)
        else:  # skip the samples that would all read the same, but never skip an edge
            until_next_us = chip.clock.next_due_us - chip.clock.now_us
            chip.spend(max(_SAMPLE_US, min(_TIGHT_LOOP_SKIP_US, until_next_us)))
        closed = chip.board.switches.closed
        if closed != self._last_closed:
            self._last_closed, chip.unchanged_reads = closed, 0
        return levels(chip) >> _INPUT_REGISTER_SHIFTS[address] & 0xFFFFFFFF


def _bitstream(chip: Chip, pin: Pin, encoding: int, timing_ns: tuple[int, ...], buffer: Any, /) -> None:
    if encoding != 0:
        raise ValueError("invalid encoding")
    zero_high, zero_low, _, _ = timing_ns
    data = bytes(memoryview(buffer))
    chip.spend(_BITSTREAM_SET_UP_US)
    started_us = chip.clock.now_us
    chip.spend(len(data) * 8 * (zero_high + zero_low) // 1000)
    if gpio_number(pin) == pins.LED_PIN:
        chip.board.leds.receive(data, timing_ns, started_us, chip.disturbed_until_us > started_us)


class PWM:
    _chip: Chip

    def __init__(self, pin: Pin, /, *, freq: int = 5000, duty_u16: int = 32768) -> None:
        self._pin = gpio_number(pin)
        self._takes_effect_us = 0
        self._set(freq, duty_u16)

    def init(self, *, freq: int, duty_u16: int) -> None:
        self._set(freq, duty_u16)

    def _set(self, hertz: int, duty: int) -> None:
        """Every change writes the duty, which first waits until the write before has taken effect."""
        if not (isinstance(hertz, int) and isinstance(duty, int)):
            raise TypeError("can't convert to int")
        if not 0 < hertz <= 40_000_000:
            raise ValueError("frequency must be from 1Hz to 40MHz")
        if not 0 <= duty <= _FULL_DUTY:
            raise ValueError("duty_u16 must be from 0 to 65535")
        chip, piezo = self._chip, self._chip.board.piezo
        if (masked_us := self._takes_effect_us - chip.clock.now_us) > 0:
            piezo.masked_us += masked_us
            chip.spend_masked(masked_us)
        chip.check_alive()
        self._hertz, self._duty = hertz, duty
        self._takes_effect_us = chip.clock.now_us + 1_000_000 // hertz  # at worst, a whole period
        if self._pin == pins.PIEZO_PIN:
            piezo.drive(hertz, duty)
        chip.spend(CALL_US)

    def freq(self, hertz: int | None = None, /) -> int | None:
        if hertz is None:
            return self._hertz
        if hertz != self._hertz:
            self._set(hertz, self._duty)
        return None

    def duty_u16(self, duty: int | None = None, /) -> int | None:
        if duty is None:
            return self._duty
        self._set(self._hertz, duty)
        return None


class RTC:
    _chip: Chip

    def memory(self, data: bytes | None = None, /) -> bytes | None:
        self._chip.spend(CALL_US)
        if data is None:
            return self._chip.rtc_memory
        if len(data) > _RTC_BYTES:
            raise ValueError("buffer too long")
        self._chip.rtc_memory = bytes(data)
        return None


def _soft_reset() -> NoReturn:
    raise SystemExit


class _Frequency:
    def __init__(self) -> None:
        self._hertz = 160_000_000

    def __call__(self, hertz: int | None = None, /) -> int | None:
        if hertz is None:
            return self._hertz
        if hertz not in [megahertz * 1_000_000 for megahertz in (20, 40, 80, 160, 240)]:
            raise ValueError("frequency must be 20MHz, 40MHz, 80Mhz, 160MHz or 240MHz")
        self._hertz = hertz
        return None


def members(chip: Chip) -> dict[str, object]:
    pad = DataPad()
    return {
        "I2C": type("I2C", (I2C,), {"_chip": chip}),
        "PWM": type("PWM", (PWM,), {"_chip": chip}),
        "Pin": type("Pin", (Pin,), {"_chip": chip, "_instances": {}}),
        "RTC": type("RTC", (RTC,), {"_chip": chip}),
        "SoftI2C": type("SoftI2C", (SoftI2C,), {"_chip": chip, "_pad": pad}),
        "bitstream": partial(_bitstream, chip),
        "freq": _Frequency(),
        "mem32": Registers(chip, pad),
        "reset": chip.halt,
        "soft_reset": _soft_reset,
        "unique_id": lambda: chip.board.chip_id,
    }
