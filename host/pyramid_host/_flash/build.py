"""Compiles the firmware, since the board has too little RAM to compile it itself."""

import binascii
import struct
import subprocess
import tempfile
from collections.abc import Collection, Mapping
from functools import cache
from pathlib import Path

import mpy_cross

from pyramid_device.modules import flat_name

from .._system.errors import DeviceError
from .._system.firmware import firmware_texts
from .constants import inline_constants
from .flatten import flatten
from .names import shorten_names
from .trim import drop_spent, drop_unused, join_words

MAIN = "main.py"  # the board looks for it by that name, so it stays source
BOARD_ARCH = "xtensawin"
DEFAULT_BOARD = "devkit"

_BOARDS = "pyramid_device/boards/"
_IMPORTER = "pyramid_device/pack.py"  # which also says how a pack is laid out
_PACK = "pyramid_device/pack.bin"
_SLOTS = 509
_SLOT = struct.Struct("<II")
_HASH_MASK = 0x3FFFFFFF
_MAIN_SOURCE = f"""\
from pyramid_device.pack import Pack

with Pack():
    import {flat_name("main")}
""".encode()


def compile_firmware(board: str = DEFAULT_BOARD) -> dict[str, bytes]:
    """The files to install, by their paths on the board."""
    return build(firmware_texts(), board)


def build(
    sources: Mapping[str, str],
    board: str = DEFAULT_BOARD,
    *,
    arch: str = BOARD_ARCH,
    line_numbers: bool = False,  # which take 5 KB of RAM
    kept: Collection[str] = (),  # names that code outside the firmware uses
) -> dict[str, bytes]:
    """The same from the text of each source, by its path. Other boards' folders are left out."""
    if f"{_BOARDS}{board}/board.py" not in sources:
        raise DeviceError(f"the firmware has no board called '{board}'")
    wanted = inline_constants({path: text for path, text in sources.items() if _serves(path, board)})
    importer = compile_source(wanted.pop(_IMPORTER), "pack", arch, line_numbers)
    wanted = {path: join_words(drop_spent(text)) for path, text in drop_unused(wanted, kept).items()}
    texts = shorten_names(flatten(wanted), kept)
    modules = {name: compile_source(text, name, arch, line_numbers) for name, text in texts.items()}
    return {MAIN: _MAIN_SOURCE, _IMPORTER.removesuffix(".py") + ".mpy": importer, _PACK: _packed(modules)}


def _serves(path: str, board: str) -> bool:
    folder, within, _ = path.removeprefix(_BOARDS).partition("/")
    return not (path.startswith(_BOARDS) and within) or folder == board


def _packed(modules: Mapping[str, bytes]) -> bytes:
    table = [bytes(_SLOT.size)] * (_SLOTS + len(modules))  # so that every search ends at an empty slot
    start = len(table) * _SLOT.size
    for name, code in modules.items():
        hashed = binascii.crc32(f"{name}.mpy".encode()) & _HASH_MASK
        table[table.index(bytes(_SLOT.size), hashed % _SLOTS)] = _SLOT.pack(hashed, start)
        start += len(code)
    return b"".join([*table, *modules.values()])


@cache
def compile_source(source: str, path: str, arch: str = BOARD_ARCH, line_numbers: bool = False) -> bytes:
    """The .mpy file for a source. Tracebacks call it by the last part of its path."""
    with tempfile.TemporaryDirectory() as folder:
        given, made = Path(folder, "module.py"), Path(folder, "module.mpy")
        given.write_text(source, encoding="utf-8")
        level = "-O0" if line_numbers else "-O3"
        arguments = (f"-march={arch}", level, "-s", Path(path).name, "-o", str(made), str(given))
        compiler = mpy_cross.run(*arguments, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
        output = compiler.communicate()[0]
        if compiler.returncode:
            raise DeviceError(f"mpy-cross cannot compile {path}: {output}")
        return made.read_bytes()
