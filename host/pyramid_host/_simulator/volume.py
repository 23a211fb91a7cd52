"""Real littlefs over a copy of the flash.

littlefs cannot be stopped in mid-call, so it works on the copy and lists its programs and erases.
These are then applied to the flash one by one, so the power can fail between or during them.
"""

from collections import deque
from functools import cache
from typing import Any

from littlefs import LittleFS, UserContext

from .fake_board.chip import BLOCK_BYTES, BLOCKS
from .flash import ERASED_BLOCK, programmed


class Volume(UserContext):
    def __init__(self, image: bytes) -> None:
        super().__init__(buffer=bytearray(image))
        self.changes: deque[tuple[int, bytes | None]] = deque()  # an address, and data or None for an erase
        self.reads = 0
        # The settings of MicroPython's VfsLfs2.
        self.fs = LittleFS(
            self,
            mount=False,
            block_size=BLOCK_BYTES,
            block_count=BLOCKS,
            read_size=32,
            prog_size=32,
            cache_size=128,
            lookahead_size=32,
            block_cycles=100,
        )

    def read(self, cfg: Any, block: int, off: int, size: int) -> bytearray:
        self.reads += 1
        address = block * BLOCK_BYTES + off
        return self.buffer[address : address + size]

    def prog(self, cfg: Any, block: int, off: int, data: bytes) -> int:
        address = block * BLOCK_BYTES + off
        span = slice(address, address + len(data))
        self.buffer[span] = programmed(self.buffer[span], data)
        self.changes.append((address, data))
        return 0

    def erase(self, cfg: Any, block: int) -> int:
        address = block * BLOCK_BYTES
        self.buffer[address : address + BLOCK_BYTES] = ERASED_BLOCK
        self.changes.append((address, None))
        return 0

    def release(self) -> None:
        self.fs.unmount()
        del self.fs  # break the reference cycle, so that the large copy is freed at once


@cache
def formatted_image() -> bytes:
    volume = Volume(ERASED_BLOCK * BLOCKS)
    volume.fs.format()
    return bytes(volume.buffer)


def mounted(image: bytes) -> Volume:
    volume = Volume(image)
    volume.fs.mount()
    return volume


def read_files(image: bytes) -> dict[str, bytes]:
    """Every file, by its path from the root, such as `/games/1`."""
    volume = mounted(image)
    files = {}
    for folder, _, names in volume.fs.walk("/"):
        for name in names:
            path = f"{folder.rstrip('/')}/{name}"
            with volume.fs.open(path, "rb") as file:
                files[path] = file.read()
    volume.release()
    return files
