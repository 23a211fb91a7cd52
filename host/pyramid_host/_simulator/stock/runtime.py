"""The built-in names, and the modules that touch no hardware but the clock."""

import array
import binascii
import builtins
import io
import struct
from collections.abc import Callable
from functools import partial
from types import ModuleType, SimpleNamespace

from ..fake_board.chip import CALL_US, Chip
from ..fake_board.clock import TICKS_PERIOD
from .errors import ERRNO

_TICKS_MASK = TICKS_PERIOD - 1
_HALF_PERIOD = TICKS_PERIOD // 2

_BUILTIN_NAMES = """
    __build_class__ abs all any bin bool bytearray bytes callable chr classmethod delattr dict dir divmod
    enumerate filter float frozenset getattr globals hasattr hash hex id int isinstance issubclass iter len
    list locals map max memoryview min next object oct ord pow property range repr reversed round set setattr
    slice sorted staticmethod str sum super tuple type zip Ellipsis NotImplemented ArithmeticError
    AssertionError AttributeError BaseException EOFError Exception GeneratorExit ImportError IndexError
    KeyboardInterrupt KeyError LookupError MemoryError NameError NotImplementedError OSError OverflowError
    RuntimeError StopIteration SyntaxError SystemExit TypeError UnicodeError ValueError ZeroDivisionError
"""


def _pick(module: ModuleType, names: str) -> dict[str, object]:
    return {name: getattr(module, name) for name in names.split()}


def _accepting_str(function: Callable[..., object]) -> Callable[..., object]:
    """MicroPython accepts a `str` wherever it accepts bytes."""
    return lambda data, *more, **options: function(
        data.encode() if isinstance(data, str) else data, *more, **options
    )


BUILTINS = _pick(builtins, _BUILTIN_NAMES)
PORTABLE_MODULES: dict[str, dict[str, object]] = {
    "array": _pick(array, "array"),
    "binascii": {
        name: _accepting_str(getattr(binascii, name))
        for name in ("a2b_base64", "b2a_base64", "crc32", "hexlify", "unhexlify")
    },
    "errno": dict(ERRNO),
    # CPython's heap says nothing about the board's, so the figures are zeros and not plausible guesses.
    "gc": {"collect": lambda: None, "mem_alloc": lambda: 0, "mem_free": lambda: 0},
    "io": _pick(io, "BytesIO StringIO"),
    "struct": _pick(struct, "calcsize pack pack_into unpack unpack_from"),
}


def urandom(chip: Chip) -> Callable[[int], bytes]:
    return lambda count, /: chip.board.urandom(count)


def sys_members(modules: dict[str, ModuleType]) -> dict[str, object]:
    return {
        "byteorder": "little",
        "implementation": SimpleNamespace(name="micropython", version=(1, 29, 0, "")),
        "maxsize": 2**31 - 1,
        "modules": modules,
        "platform": "esp32",
    }


def micropython_members(chip: Chip) -> dict[str, object]:
    def kbd_intr(character: int, /) -> None:
        chip.interrupt_character = character

    def schedule(function: Callable[[object], object], argument: object, /) -> None:
        if not chip.schedule(partial(function, argument)):
            raise RuntimeError("schedule queue full")

    return {"const": lambda value, /: value, "kbd_intr": kbd_intr, "schedule": schedule}


def _ticks_diff(end: int, start: int, /) -> int:
    return (end - start + _HALF_PERIOD & _TICKS_MASK) - _HALF_PERIOD


def _ticks_add(ticks: int, delta: int, /) -> int:
    if not -_HALF_PERIOD < delta < _HALF_PERIOD:
        raise OverflowError("ticks interval overflow")
    return ticks + delta & _TICKS_MASK


def time_members(chip: Chip) -> dict[str, object]:
    def ticks_us() -> int:
        return chip.read_clock_us() & _TICKS_MASK

    def ticks_ms() -> int:
        return chip.read_clock_us() // 1000 & _TICKS_MASK

    def sleep_ms(duration: int, /) -> None:
        chip.sleep(max(CALL_US, duration.__index__() * 1000))

    def sleep_us(duration: int, /) -> None:
        chip.spend(max(CALL_US, duration.__index__()))

    return {
        "sleep_ms": sleep_ms,
        "sleep_us": sleep_us,
        "ticks_add": _ticks_add,
        "ticks_diff": _ticks_diff,
        "ticks_ms": ticks_ms,
        "ticks_us": ticks_us,
    }
