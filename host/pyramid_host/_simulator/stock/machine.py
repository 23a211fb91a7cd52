"""The `machine` module: pins, the input registers, the LED bit stream, I2C, PWM and resets."""

from collections.abc import Callable
from functools import partial
from typing import Any, NoReturn

from pyramid_device.drivers import pins

from ..chip import CALL_US, FALLING, RISING, Chip
from .errors import ERRNO, os_error

_GPIOS = frozenset(range(40)) - {6, 7, 8, 9, 10, 11, 20, 24, 28, 29, 30, 31}  # 6 to 11 are the flash's
_FIRST_INPUT_ONLY = 34
_INPUT_REGISTER_SHIFTS = {0x3FF4403C: 0, 0x3FF44040: 32}
_SAMPLE_US = 10
_TIGHT_LOOP_READS = 64
_TIGHT_LOOP_SKIP_US = 500
_BITSTREAM_SET_UP_US = 150
_STUCK_BUS_US = 50_000
_FULL_DUTY = 65535
_RTC_BYTES = 2048


def _levels(chip: Chip) -> int:
    """A pin with no pull-up floats, and here floats low, so that forgetting one looks like a press."""
    return chip.pull_ups & ~chip.board.switches.closed


class Pin:
    IN, OUT, OPEN_DRAIN = 1, 3, 7
    PULL_DOWN, PULL_UP = 1, 2
    IRQ_RISING, IRQ_FALLING = RISING, FALLING
    _chip: Chip
    _instances: dict[int, "Pin"]
    _number: int
    _output: int | None = None

    def __new__(cls, number: int, /, *arguments: object, **options: object) -> "Pin":
        """As on the board, a GPIO is always the same object."""
        if number not in _GPIOS:
            raise ValueError("invalid pin")
        if number not in cls._instances:
            cls._instances[number] = super().__new__(cls)
            cls._instances[number]._number = number
        return cls._instances[number]

    def __init__(self, number: int, /, *arguments: Any, **options: Any) -> None:
        self.init(*arguments, **options)

    def init(self, mode: int | None = None, pull: int | None = -1, *, value: int | None = None) -> None:
        self._chip.spend(CALL_US)
        input_only = self._number >= _FIRST_INPUT_ONLY
        if mode is not None:
            if mode != self.IN and input_only:
                raise ValueError("pin can only be input")
            self._output = None if mode == self.IN else int(bool(value))
        if pull != -1 and not input_only:
            self._chip.pull_ups &= ~(1 << self._number)
            self._chip.pull_ups |= (pull == self.PULL_UP) << self._number

    def value(self, level: object = None, /) -> int | None:
        self._chip.spend(CALL_US)
        if level is None:
            return _levels(self._chip) >> self._number & 1 if self._output is None else self._output
        if self._output is not None:
            self._output = int(bool(level))
        return None

    __call__ = value

    def irq(self, handler: Callable[["Pin"], object] | None = None, trigger: int = RISING | FALLING) -> None:
        self._chip.spend(CALL_US)
        if handler is None:
            self._chip.pin_handlers.pop(self._number, None)
        else:
            self._chip.pin_handlers[self._number] = trigger, partial(handler, self)


class InputRegisters:
    """Stands in for `mem32`. Only the two GPIO input registers can be read."""

    def __init__(self, chip: Chip) -> None:
        self._chip = chip
        self._last_closed = 0

    def __getitem__(self, address: int) -> int:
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
        return _levels(chip) >> _INPUT_REGISTER_SHIFTS[address] & 0xFFFFFFFF


def _number(pin: object) -> int:
    if isinstance(pin, Pin):
        return pin._number
    if isinstance(pin, int) and pin in _GPIOS:
        return pin
    raise ValueError("invalid pin")


def _bitstream(chip: Chip, pin: Pin, encoding: int, timing_ns: tuple[int, ...], buffer: Any, /) -> None:
    if encoding != 0:
        raise ValueError("invalid encoding")
    zero_high, zero_low, _, _ = timing_ns
    data = bytes(memoryview(buffer))
    chip.spend(_BITSTREAM_SET_UP_US)
    started_us = chip.clock.now_us
    chip.spend(len(data) * 8 * (zero_high + zero_low) // 1000)
    if _number(pin) == pins.LED_PIN:
        chip.board.leds.receive(data, timing_ns, started_us)


class I2C:
    _chip: Chip

    def __init__(
        self,
        bus: int = 0,
        /,
        *,
        scl: Any = 18,
        sda: Any = 19,
        freq: int = 400_000,
        timeout: int = _STUCK_BUS_US,
    ) -> None:
        if bus not in (0, 1):
            raise ValueError(f"I2C({bus}) doesn't exist")
        self._wired = (_number(scl), _number(sda)) == (pins.SCL_PIN, pins.SDA_PIN)
        self._hertz = freq
        self._timeout_us = timeout

    def writeto(self, address: int, buffer: Any, stop: bool = True, /) -> int:
        message = bytes(memoryview(buffer))
        chip, oled = self._chip, self._chip.board.oled
        if oled.fault == "stuck":
            chip.spend(self._timeout_us, stalled=True)
            chip.board.uart.send(b"E (1234) i2c.master: I2C software timeout\r\n")
            raise os_error(ERRNO["ETIMEDOUT"])
        self._clock_out(1)
        if oled.fault or not self._wired or address != pins.OLED_ADDRESS:
            raise os_error(ERRNO["ENODEV"])
        self._clock_out(len(message))
        if not oled.fault:
            oled.receive(message)
        return len(message)

    def _clock_out(self, count: int) -> None:
        self._chip.spend(count * 9 * 1_000_000 // self._hertz)


class PWM:
    _chip: Chip

    def __init__(self, pin: Pin, /, *, freq: int = 5000, duty_u16: int = 32768) -> None:
        self._pin = _number(pin)
        self._set(freq, duty_u16)

    def _set(self, hertz: int, duty: int) -> None:
        if not (isinstance(hertz, int) and isinstance(duty, int)):
            raise TypeError("can't convert to int")
        if not 0 < hertz <= 40_000_000:
            raise ValueError("frequency must be from 1Hz to 40MHz")
        if not 0 <= duty <= _FULL_DUTY:
            raise ValueError("duty_u16 must be from 0 to 65535")
        self._chip.check_alive()
        self._hertz, self._duty = hertz, duty
        if self._pin == pins.PIEZO_PIN:
            self._chip.board.piezo.drive(hertz, duty)
        self._chip.spend(CALL_US)

    def freq(self, hertz: int | None = None, /) -> int | None:
        if hertz is None:
            return self._hertz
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
    return {
        "I2C": type("I2C", (I2C,), {"_chip": chip}),
        "PWM": type("PWM", (PWM,), {"_chip": chip}),
        "Pin": type("Pin", (Pin,), {"_chip": chip, "_instances": {}}),
        "RTC": type("RTC", (RTC,), {"_chip": chip}),
        "bitstream": partial(_bitstream, chip),
        "freq": _Frequency(),
        "mem32": InputRegisters(chip),
        "reset": chip.halt,
        "soft_reset": _soft_reset,
        "unique_id": lambda: chip.board.chip_id,
    }
