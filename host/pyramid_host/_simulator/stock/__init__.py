"""The part of the stock ESP32 image that the firmware uses. Anything else fails to import or is missing."""

from collections.abc import Mapping
from types import ModuleType

from ..fake_board.chip import Chip
from ..fake_board.modules import console, machine
from ..importer import Importer
from . import runtime
from .files import Filesystem


def install(importer: Importer, chip: Chip, filesystem: Filesystem) -> None:
    terminal = console.Console(chip)
    members: Mapping[str, Mapping[str, object]] = {
        "machine": machine.members(chip),
        "os": filesystem.os_members() | {"urandom": runtime.urandom(chip)},
        "select": terminal.select_members(),
        "sys": runtime.sys_members(importer.modules) | terminal.sys_members(),
        "time": runtime.time_members(chip),
        "micropython": runtime.micropython_members(chip),
        **runtime.PORTABLE_MODULES,
    }
    for name, contents in members.items():
        importer.stock[name] = ModuleType(name)
        vars(importer.stock[name]).update(contents)
    importer.builtins.update(runtime.BUILTINS, open=filesystem.open, print=terminal.print)
