"""`machine.Pin`."""

from collections.abc import Callable
from functools import partial
from typing import Any

from ..chip import CALL_US, FALLING, RISING, Chip

_GPIOS = frozenset(range(40)) - {6, 7, 8, 9, 10, 11, 20, 24, 28, 29, 30, 31}  # 6 to 11 are the flash's
_FIRST_INPUT_ONLY = 34


def levels(chip: Chip) -> int:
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
            return levels(self._chip) >> self._number & 1 if self._output is None else self._output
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


def gpio_number(pin: object) -> int:
    if isinstance(pin, Pin):
        return pin._number
    if isinstance(pin, int) and pin in _GPIOS:
        return pin
    raise ValueError("invalid pin")
