"""The methods that all of MicroPython's streams share, over one read and one write."""

from abc import ABC, abstractmethod
from typing import Any


class Stream(ABC):
    def __init__(self, is_text: bool) -> None:
        self._is_text = is_text

    @abstractmethod
    def _read(self, count: int) -> bytes:
        """Read `count` bytes, or fewer at the end. A negative count reads to the end."""

    @abstractmethod
    def _write(self, data: bytes) -> None: ...

    def read(self, count: int = -1, /) -> bytes | str:
        data = self._read(count)
        return data.decode() if self._is_text else data

    def readinto(self, buffer: Any, most: int | None = None, /) -> int:
        view = memoryview(buffer).cast("B")[:most]
        if view.readonly:
            raise TypeError("object with buffer protocol required")
        data = self._read(len(view))
        view[: len(data)] = data
        return len(data)

    def readline(self) -> bytes | str:
        line = b""
        while not line.endswith(b"\n") and (byte := self._read(1)):
            line += byte
        return line.decode() if self._is_text else line

    def write(self, source: Any, first: int | None = None, second: int | None = None, /) -> int:
        """Takes `(data)`, `(data, count)` or `(data, offset, count)`."""
        data = source.encode() if isinstance(source, str) else bytes(memoryview(source))
        data = data[:first] if second is None else data[first:][:second]
        self._write(data)
        return len(data)
