"""`machine.Pin`."""

from ..chip import CALL_US, FALLING, GPIO_COUNT, RISING, Chip

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_MISSING_GPIOS = (6, 7, 8, 9, 10, 11, 20, 24, 28, 29, 30, 31)  # 6 to 11 are the flash's
_FIRST_INPUT_ONLY = 34


class Pin:
    IN, OUT, OPEN_DRAIN = 1, 3, 7
    PULL_DOWN, PULL_UP = 1, 2
    IRQ_RISING, IRQ_FALLING = RISING, FALLING
    _chip: Chip
    _number: int
    _output: int | None = None
    _handler: "Callable[[Pin], object] | None" = None
    _trigger = 0

    def __new__(cls, number: int, *arguments: object, **options: object) -> "Pin":
        """As on the board, a GPIO is always the same object."""
        gpio = gpio_number(number)
        pin = cls._chip.pins[gpio]
        if pin is None:
            pin = cls._chip.pins[gpio] = object.__new__(cls)
            pin._number = gpio
        return pin

    def __init__(self, number: int, *arguments: "Any", **options: "Any") -> None:
        self.init(*arguments, **options)

    def init(self, mode: int | None = None, pull: int | None = -1, *, value: int | None = None) -> None:
        chip, gpio = self._chip, self._number
        chip.spend(CALL_US)
        if mode is not None:
            if mode != self.IN and gpio >= _FIRST_INPUT_ONLY:
                raise ValueError("pin can only be input")
            self._output = None if mode == self.IN else int(bool(value))
            chip.drive(gpio, self._output)
        if pull != -1 and gpio < _FIRST_INPUT_ONLY and chip.is_pulled_up(gpio) != (pull == self.PULL_UP):
            chip.pull_ups[gpio >> 5] ^= 1 << (gpio & 31)

    def value(self, level: object = None) -> int | None:
        self._chip.spend(CALL_US)
        if level is None:
            gpio = self._number
            return self._chip.levels(gpio >> 5) >> (gpio & 31) & 1 if self._output is None else self._output
        if self._output is not None:
            self._output = int(bool(level))
            self._chip.drive(self._number, self._output)
        return None

    __call__ = value

    def irq(self, handler: "Callable[[Pin], object] | None" = None, trigger: int = RISING | FALLING) -> None:
        self._chip.spend(CALL_US)
        self._handler, self._trigger = handler, trigger


def gpio_number(pin: object) -> int:
    if isinstance(pin, Pin):
        return pin._number
    if isinstance(pin, int) and 0 <= pin < GPIO_COUNT and pin not in _MISSING_GPIOS:
        return pin
    raise ValueError("invalid pin")
