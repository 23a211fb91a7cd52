"""Puts the fake modules in the place of real MicroPython's own, before the firmware is imported."""

import builtins
import errno
import os
import sys

from .chip import BLOCK_BYTES, BLOCKS, Chip
from .modules import console, machine, time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_OS_NAMES = ("ilistdir", "listdir", "mkdir", "remove", "rename", "stat", "statvfs")
_SYS_NAMES = ("implementation", "modules", "path", "print_exception")
_WASI_ERRORS = {44: errno.ENOENT, 20: errno.EEXIST}
_FREE_BLOCKS = 400


def _stand_in(name: str, members: "dict[str, Any]") -> None:
    module: Any = type(name, (), members)
    sys.modules[name] = module


def _with_board_errors(function: "Any") -> "Any":
    """The WebAssembly build's files report errors by WASI's numbers."""

    def translated(*arguments: object) -> object:
        try:
            return function(*arguments)
        except OSError as error:
            raise OSError(_WASI_ERRORS.get(error.args[0], error.args[0]))

    return translated


def install(chip: Chip, urandom: "Callable[[int], bytes]") -> None:
    """The unix port has a board's files and serial port already, but the WebAssembly build has not."""
    files: dict[str, Any] = {name: getattr(os, name, None) for name in _OS_NAMES}
    if sys.platform == "webassembly":
        files = {name: _with_board_errors(function) for name, function in files.items()}
        files["statvfs"] = lambda _: (
            BLOCK_BYTES,
            BLOCK_BYTES,
            BLOCKS,
            _FREE_BLOCKS,
            _FREE_BLOCKS,
            0,
            0,
            0,
            0,
            255,
        )
        builtins.open = _with_board_errors(open)
        for name in ("binascii", "struct"):  # this build wraps them in Python, which makes garbage
            sys.modules[name] = __import__("u" + name)
        stdio = console.Stdio(chip, is_text=True)
        _stand_in("select", console.select_members(chip))
        _stand_in("sys", dict({name: getattr(sys, name) for name in _SYS_NAMES}, stdin=stdio, stdout=stdio))
    _stand_in("os", dict(files, urandom=urandom))
    _stand_in("time", time.members(chip))
    _stand_in("machine", machine.members(chip))
    chip.board.switches.on_edge = chip.on_edge
