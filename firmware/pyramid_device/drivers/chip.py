"""What is particular to the ESP32: its input registers, its speed and restarting its interpreter."""

import machine
from machine import mem32

from pyramid_rules.compat import const

_GPIO_IN = const(0x3FF4403C)  # GPIO 0 to 31
_GPIO_IN_HIGH = const(0x3FF44040)  # GPIO 32 to 39
# There are no GPIOs 28 to 31, so 32 and 33 take the place of two, and a mask stays a small integer.
_HIGH_SHIFT = const(28)


def gpio_bit(gpio: int) -> int:
    """The number of the bit that stands for one of GPIO 0 to 33 in `low_gpios`."""
    return gpio if gpio < 32 else gpio - 32 + _HIGH_SHIFT


def low_gpios(watched: int) -> int:
    """The bits of `watched` whose GPIOs read low. Those below 32 are sampled at one instant."""
    levels: int = mem32[_GPIO_IN] & (1 << _HIGH_SHIFT) - 1 | (mem32[_GPIO_IN_HIGH] & 3) << _HIGH_SHIFT
    return ~levels & watched


def speed_up() -> None:
    machine.freq(240_000_000)


def restart(handover: bytes) -> None:
    """Run main.py again on an empty heap. The LEDs, the display and unread serial input stay as they are."""
    machine.RTC().memory(handover)
    machine.soft_reset()


def take_handover() -> bytes:
    """What `restart` was given, once. After any other kind of boot there is nothing."""
    clock = machine.RTC()
    handover: bytes = clock.memory()
    clock.memory(b"")
    return handover
