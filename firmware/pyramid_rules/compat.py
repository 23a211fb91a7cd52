"""Lets one source be viper on MicroPython and plain Python on CPython.

MicroPython's compiler acts on `const(...)`, `@micropython.viper` and the pointer casts by their
spelling, so these stand-ins only ever run on CPython.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, TypeVar

    T = TypeVar("T")


def const(value: "T") -> "T":
    return value


def once(method: "T") -> "T":
    """Marks a constructor that runs once for each import of its module, so that the board can drop it."""
    return method


def ptr8(buffer: "Any") -> "Any":
    return buffer


ptr16 = ptr32 = ptr8


class micropython:
    @staticmethod
    def viper(function: "T") -> "T":
        return function
