"""Lets MicroPython import the compiled firmware from one file, which `pyramid flash` packs.

littlefs reads and checksums every folder on a path, several times for each import. This file stays open.
It begins with a table. A slot holds the hash of an .mpy file's name and where that file starts, or zeros,
and a name whose slot is taken has the next free one. The sources run without any of this.
"""

import binascii
import io
import struct
import sys

import vfs

from pyramid_rules.compat import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_PATH = "pyramid_device/pack.bin"
_FOLDER = "/p"  # short, since every module's path stays in RAM
_SLOTS = const(509)
_SLOT_BYTES = const(8)
_HASH_MASK = const(0x3FFFFFFF)
_ASKS_BUFFER_SIZE = const(11)
_BUFFER_BYTES = const(128)


class _Reader(io.IOBase):
    """Closing it does nothing. It needs no end, since an import reads only as far as its module goes."""

    def __init__(self, file: "Any") -> None:
        self.readinto = file.readinto

    def ioctl(self, request: int, _: int) -> int:
        return _BUFFER_BYTES if request == _ASKS_BUFFER_SIZE else 0


class Pack:
    """As much of a filesystem as an import needs. Within a `with`, imports look nowhere else."""

    def __enter__(self) -> None:
        self._file = open(_PATH, "rb")
        self._path = sys.path[:]
        vfs.mount(self, _FOLDER)
        sys.path[:] = [_FOLDER]

    def __exit__(self, *_: object) -> None:
        sys.path[:] = self._path
        vfs.umount(_FOLDER)

    def mount(self, *_: object) -> None:
        pass

    def umount(self) -> None:
        self._file.close()

    def stat(self, path: str) -> tuple[int, ...]:
        self._find(path)
        return (0,) * 10

    def open(self, path: str, _: str) -> _Reader:
        self._file.seek(self._find(path))
        return _Reader(self._file)

    def _find(self, path: str) -> int:
        if path.endswith(".mpy"):
            wanted = binascii.crc32(path[1:].encode()) & _HASH_MASK
            self._file.seek(wanted % _SLOTS * _SLOT_BYTES)
            start = 1
            while start:
                found, start = struct.unpack("<II", self._file.read(_SLOT_BYTES))
                if found == wanted:
                    return int(start)
        raise OSError
