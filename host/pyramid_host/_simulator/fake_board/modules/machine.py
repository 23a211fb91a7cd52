"""The `machine` module: pins, the input registers, the LED bit stream, I2C, SPI, PWM and resets."""

from ..chip import CALL_US, Chip
from ..clock import Deadline
from .i2c import I2C, SoftI2C
from .pin import Pin, gpio_number
from .spi import SPI
from .time import whole

_GPIO_IN, _GPIO_IN_HIGH = 0x3FF4403C, 0x3FF44040
_PADS = {0x3FF4907C: 21}  # the GPIOs of the IO_MUX registers. With its input switched off, a pin reads low
_INPUT_ON = 0x200
_OTHER_PAD_BITS = 0x2900  # the GPIO function, the usual drive and the pull-up
_SAMPLE_US = 10
_TIGHT_LOOP_READS = 64
_TIGHT_LOOP_SKIP_US = 500
_BITSTREAM_SET_UP_US = 150
_FULL_DUTY = 65535
_RTC_BYTES = 2048
_SPEEDS = (20_000_000, 40_000_000, 80_000_000, 160_000_000, 240_000_000)


class SoftReset(SystemExit):
    """Whoever runs the firmware must start it again, in a fresh interpreter."""


class Registers:
    """Stands in for `mem32`."""

    def __init__(self, chip: Chip) -> None:
        self._chip = chip

    def __setitem__(self, address: int, value: int) -> None:
        if address not in _PADS or value & ~_INPUT_ON != _OTHER_PAD_BITS:
            raise ValueError(f"{value:#x} at address {address:#x} is not simulated")
        self._chip.inputs_off[_PADS[address]] = not value & _INPUT_ON

    def __getitem__(self, address: int) -> int:
        chip = self._chip
        if address == _GPIO_IN or address == _GPIO_IN_HIGH:
            chip.unchanged_reads += 1
            if chip.unchanged_reads < _TIGHT_LOOP_READS:
                chip.spend(_SAMPLE_US)
            else:  # skip the samples that would all read the same, but never skip an edge
                until_next_us = chip.clock.next_due_us - chip.clock.now_us
                chip.spend(max(_SAMPLE_US, min(_TIGHT_LOOP_SKIP_US, until_next_us)))
            return chip.levels(0 if address == _GPIO_IN else 1)
        if address not in _PADS:
            raise ValueError(f"address {address:#x} is not simulated")
        return _OTHER_PAD_BITS | (0 if chip.inputs_off[_PADS[address]] else _INPUT_ON)


class PWM:
    _chip: Chip

    def __init__(self, pin: Pin, *, freq: int = 5000, duty_u16: int = 32768) -> None:
        self._speaker = self._chip.board.speakers.get(gpio_number(pin))
        self._lamp = self._chip.board.lamps.get(gpio_number(pin))
        self._takes_effect = Deadline(self._chip.clock)
        self._set(freq, duty_u16)

    def init(self, *, freq: int, duty_u16: int) -> None:
        self._set(freq, duty_u16)

    def _set(self, hertz: int, duty: int) -> None:
        """Every change writes the duty, which first waits until the write before has taken effect."""
        if not 0 < whole(hertz) <= 40_000_000:
            raise ValueError("frequency must be from 1Hz to 40MHz")
        if not 0 <= whole(duty) <= _FULL_DUTY:
            raise ValueError("duty_u16 must be from 0 to 65535")
        chip, speaker = self._chip, self._speaker
        if (masked_us := self._takes_effect.us - chip.clock.now_us) > 0:
            if speaker:
                speaker.masked_us += masked_us
            chip.bus_us += masked_us
            chip.spend_masked(masked_us)
        chip.check_alive()
        self._hertz, self._duty = hertz, duty
        self._takes_effect.us = chip.clock.now_us + 1_000_000 // hertz  # at worst, a whole period
        if speaker:
            speaker.drive(hertz, duty)
        if self._lamp:
            self._lamp.drive(hertz, duty)
        chip.spend(CALL_US)

    def freq(self, hertz: int | None = None) -> int | None:
        if hertz is None:
            return self._hertz
        if hertz != self._hertz:
            self._set(hertz, self._duty)
        return None

    def duty_u16(self, duty: int | None = None) -> int | None:
        if duty is None:
            return self._duty
        self._set(self._hertz, duty)
        return None


class RTC:
    _chip: Chip

    def memory(self, data: bytes | None = None) -> bytes | None:
        self._chip.spend(CALL_US)
        if data is None:
            return self._chip.rtc_memory
        if len(data) > _RTC_BYTES:
            raise ValueError("buffer too long")
        self._chip.rtc_memory = bytes(data)
        return None


def _soft_reset() -> None:
    raise SoftReset


def members(chip: Chip) -> dict[str, object]:
    speed = 160_000_000

    def freq(hertz: int | None = None) -> int | None:
        nonlocal speed
        if hertz is None:
            return speed
        if hertz not in _SPEEDS:
            raise ValueError("frequency must be 20MHz, 40MHz, 80Mhz, 160MHz or 240MHz")
        speed = hertz
        return None

    def bitstream(pin: Pin, encoding: int, timing_ns: tuple[int, ...], data: bytes) -> None:
        if encoding != 0 or not isinstance(pin, Pin):
            raise ValueError("invalid encoding or pin")
        zero_high, zero_low, _, _ = timing_ns
        chip.wait_for_bus(_BITSTREAM_SET_UP_US)
        started_us = chip.clock.now_us
        chip.wait_for_bus(len(data) * 8 * (zero_high + zero_low) // 1000)
        if chain := chip.board.led_chains.get(pin._number):
            chain.receive(data, timing_ns, started_us, chip.disturbed.us > started_us)

    found: dict[str, object] = {
        "bitstream": bitstream,
        "freq": freq,
        "mem32": Registers(chip),
        "reset": chip.halt,
        "soft_reset": _soft_reset,
        "unique_id": lambda: chip.board.chip_id,
    }
    for kind in (I2C, PWM, Pin, RTC, SoftI2C, SPI):
        found[kind.__name__] = type(kind.__name__, (kind,), {"_chip": chip})
    return found
