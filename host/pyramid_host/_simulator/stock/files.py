"""`open` and the file functions of `os`, as MicroPython's littlefs driver has them."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any, Self, TypeVar

from littlefs import LFSFile, LFSFileFlag, LFSStat, LittleFSError, lfs

from ..fake_board.chip import BLOCK_BYTES, BLOCKS, CALL_US, COLD_CACHE_US, PROGRAM_US, READ_US, Chip, Halt
from ..flash import Flash, Operation
from ..volume import mounted
from .errors import ERRNO, os_error

T = TypeVar("T")

_READ, _WRITE, _CREATE, _EXCLUSIVE, _TRUNCATE, _APPEND = 1, 2, 0x100, 0x200, 0x400, 0x800
_MODES = {
    "r": _READ,
    "w": _WRITE | _CREATE | _TRUNCATE,
    "x": _WRITE | _CREATE | _EXCLUSIVE,
    "a": _WRITE | _CREATE | _APPEND,
}
_LONGEST_NAME = 255


def _kind(entry: LFSStat) -> int:
    return 0x8000 if entry.type == LFSStat.TYPE_REG else 0x4000


def _entries(fs: lfs.LFSFilesystem, path: str) -> list[LFSStat]:
    folder = lfs.dir_open(fs, path)
    try:
        entries = list(iter(lambda: lfs.dir_read(fs, folder), None))
    finally:
        lfs.dir_close(fs, folder)
    return [entry for entry in entries if entry and entry.name not in (".", "..")]


class Filesystem:
    def __init__(self, chip: Chip, flash: Flash, lose_power: Callable[[], None]) -> None:
        self._chip = chip
        self._flash = flash
        self._lose_power = lose_power
        self._volume = mounted(self._flash.image())
        self._handles: list[LFSFile] = []  # kept alive, as littlefs points at each until it is closed

    def call(self, function: Callable[..., T], *arguments: Any) -> T:
        """Run a littlefs function, then wait for the flash to do what it was asked."""
        self._chip.check_alive()
        try:
            result = function(self._volume.fs.fs, *arguments)
        except LittleFSError as error:
            self._apply_to_flash()
            raise os_error(-error.code) from None
        self._apply_to_flash()
        return result

    def _apply_to_flash(self) -> None:
        reads, self._volume.reads = self._volume.reads, 0
        self._flash.reads += reads
        if reads:
            self._chip.spend_masked(reads * READ_US)
        while self._volume.changes:
            self._apply_change(*self._volume.changes.popleft())
        self._chip.spend(CALL_US)

    def _apply_change(self, address: int, data: bytes | None) -> None:
        chip, flash = self._chip, self._flash
        if flash.loses_power_at(address, data):
            self._lose_power()
            chip.halt()
        now_us, (block, offset) = chip.clock.now_us, divmod(address, BLOCK_BYTES)
        if data is None:
            flash.operations.append(Operation(now_us, "erase", block, offset, BLOCK_BYTES))
        else:
            flash.operations.append(Operation(now_us, "program", block, offset, len(data)))
        try:
            chip.spend_masked(flash.erase_us if data is None else PROGRAM_US)
        except Halt:
            flash.tear(address, data)
            raise
        flash.complete(address, data)
        chip.clock.mark_activity()
        chip.disturb(COLD_CACHE_US)

    def release(self) -> None:
        """Free littlefs's memory. What this writes stays in the copy, which is thrown away."""
        while self._handles:
            with suppress(LittleFSError):
                lfs.file_close(self._volume.fs.fs, self._handles.pop())
        self._volume.release()
        self._volume.buffer.clear()

    def open(self, path: str, mode: str = "r") -> "File":
        modes = [_MODES[letter] for letter in mode if letter in _MODES] or [_READ]
        if len(modes) > 1:
            raise ValueError
        flags = modes[0] | (_READ | _WRITE if "+" in mode else 0)
        return File(self, self.call(self._open_handle, path, flags), flags, is_text="b" not in mode)

    def _open_handle(self, fs: lfs.LFSFilesystem, path: str, flags: int) -> LFSFile:
        self._handles.append(lfs.file_open(fs, path, LFSFileFlag(flags)))
        return self._handles[-1]

    def close_handle(self, fs: lfs.LFSFilesystem, handle: LFSFile) -> None:
        self._handles.remove(handle)
        lfs.file_close(fs, handle)

    def _ilistdir(self, path: str = "/", /) -> Iterator[tuple[str, int, int, int]]:
        return iter([(entry.name, _kind(entry), 0, entry.size) for entry in self.call(_entries, path or "/")])

    def _stat(self, path: str, /) -> tuple[int, ...]:
        entry = self.call(lfs.stat, path)
        return (_kind(entry), 0, 0, 0, 0, 0, entry.size, 0, 0, 0)

    def _statvfs(self, path: str, /) -> tuple[int, ...]:
        free = BLOCKS - self.call(self._used_blocks)
        return (BLOCK_BYTES, BLOCK_BYTES, BLOCKS, free, free, 0, 0, 0, 0, _LONGEST_NAME)

    def _used_blocks(self, fs: lfs.LFSFilesystem) -> int:
        """MicroPython's count takes in each folder's pair of blocks twice."""
        reads = self._volume.reads
        folders = sum(len(names) for _, names, _ in self._volume.fs.walk("/"))
        self._volume.reads = reads
        return lfs.fs_size(fs) + 2 * folders

    def _command(self, function: Callable[..., int]) -> Callable[..., None]:
        def command(*paths: str) -> None:
            self.call(function, *paths)

        return command

    def os_members(self) -> dict[str, object]:
        return {
            "ilistdir": self._ilistdir,
            "listdir": lambda path="/", /: [entry[0] for entry in self._ilistdir(path)],
            "mkdir": self._command(lfs.mkdir),
            "remove": self._command(lfs.remove),
            "rename": self._command(lfs.rename),
            "rmdir": self._command(lfs.remove),
            "stat": self._stat,
            "statvfs": self._statvfs,
        }


class File:
    """Like a file on the board, this has no `truncate`, and what is not flushed is lost with the power."""

    def __init__(self, filesystem: Filesystem, handle: LFSFile, flags: int, is_text: bool) -> None:
        self._is_text = is_text
        self._filesystem = filesystem
        self._handle: LFSFile | None = handle
        self._flags = flags

    def _call(self, function: Callable[..., T], *arguments: Any, needs: int = 0) -> T:
        if self._handle is None:
            raise ValueError("the file is closed")
        if self._flags & needs != needs:
            raise os_error(ERRNO["EBADF"])
        return self._filesystem.call(function, self._handle, *arguments)

    def _read(self, count: int) -> bytes:
        size = self._call(lfs.file_size, needs=_READ) if count < 0 else count
        return self._call(lfs.file_read, size, needs=_READ)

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
        self._call(lfs.file_write, data, needs=_WRITE)
        return len(data)

    def flush(self) -> None:
        self._call(lfs.file_sync)

    def seek(self, offset: int, whence: int = 0, /) -> int:
        self._call(lfs.file_seek, offset, whence)
        return self.tell()

    def tell(self) -> int:
        return self._call(lfs.file_tell)

    def close(self) -> None:
        handle, self._handle = self._handle, None
        if handle is not None:
            self._filesystem.call(self._filesystem.close_handle, handle)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __iter__(self) -> Iterator[bytes | str]:
        return iter(self.readline, "" if self._is_text else b"")
