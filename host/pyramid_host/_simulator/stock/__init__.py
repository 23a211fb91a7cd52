"""The part of the stock ESP32 image that the firmware uses. Anything else fails to import or is missing."""

from collections.abc import Iterator, Mapping
from types import ModuleType
from typing import TYPE_CHECKING, Any

from ..fake_board.chip import Chip
from ..fake_board.modules import console, machine, time
from . import framebuf, runtime
from .files import Filesystem

if TYPE_CHECKING:
    from ..board import PoweredBoard


class _Poll(console.Poll):
    def ipoll(self, timeout_ms: int = -1) -> Iterator[tuple[console.Stdio, int]]:
        """The real one gives an iterator, which on MicroPython only C can do without allocating."""
        return iter(super().ipoll(timeout_ms))


def install(board: "PoweredBoard", chip: Chip, filesystem: Filesystem) -> None:
    importer, stdio = board.importer, console.Stdio(chip, is_text=True)

    def print_values(*values: object, sep: str = " ", end: str = "\n", file: Any = None) -> None:
        (file or stdio).write(sep.join(map(str, values)) + end)

    def print_exception(error: BaseException, file: Any = None, /) -> None:
        chip.check_alive()
        (file or stdio).write(board.note_crash(error))

    def kbd_intr(character: int, /) -> None:
        chip.interrupt_character = character

    streams = dict.fromkeys(("stdin", "stdout", "stderr"), stdio)
    members: Mapping[str, Mapping[str, object]] = {
        "framebuf": framebuf.MEMBERS,
        "machine": machine.members(chip),
        "micropython": {"const": lambda value, /: value, "kbd_intr": kbd_intr, **runtime.HEAP_LOCK},
        "os": filesystem.os_members() | {"urandom": lambda count, /: board.urandom(count)},
        "select": console.select_members(chip, _Poll),
        "sys": {**runtime.sys_members(importer.modules), **streams, "print_exception": print_exception},
        "time": time.members(chip),
        **runtime.PORTABLE_MODULES,
    }
    for name, contents in members.items():
        importer.stock[name] = ModuleType(name)
        vars(importer.stock[name]).update(contents)
    importer.builtins.update(runtime.BUILTINS, open=filesystem.open, print=print_values)
