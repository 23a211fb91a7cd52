"""The built-in names, and the modules that touch no hardware."""

import array
import binascii
import builtins
import io
import struct
from collections.abc import Callable
from types import ModuleType, SimpleNamespace

from .errors import ERRNO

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
HEAP_LOCK = dict.fromkeys(("heap_lock", "heap_unlock"), lambda: None)  # only the rigs can hold it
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


def sys_members(modules: dict[str, ModuleType]) -> dict[str, object]:
    return {
        "byteorder": "little",
        "implementation": SimpleNamespace(name="micropython", version=(1, 29, 0, "")),
        "maxsize": 2**31 - 1,
        "modules": modules,
        "platform": "esp32",
    }
