"""The filesystem's part of the flash chip, with power cuts before or during an operation."""

import random
from collections.abc import Callable
from typing import Literal, NamedTuple

from .fake_board.chip import BLOCK_BYTES, BLOCKS, ERASE_US

IMAGE_BYTES = BLOCKS * BLOCK_BYTES
ERASED_BLOCK = b"\xff" * BLOCK_BYTES


class Operation(NamedTuple):
    time_us: int
    kind: Literal["program", "erase"]
    block: int
    offset: int
    size: int


def programmed(old: bytes | bytearray, data: bytes) -> bytes:
    """Programming can only clear bits."""
    return (int.from_bytes(old) & int.from_bytes(data)).to_bytes(len(data))


class Flash:
    def __init__(self, image: bytes, rng: random.Random) -> None:
        self.erase_us = ERASE_US
        self.operations: list[Operation] = []
        self.reads = 0
        self.on_change: Callable[[int, bytes], None] | None = None  # called with an address and new bytes
        self._cells = bytearray(image)
        self._rng = rng
        self._until_cut: int | None = None
        self._tear = False

    def image(self) -> bytes:
        return bytes(self._cells)

    def cut_power_at(self, count: int, torn: bool = False) -> None:
        """Lose power at the count-th program or erase from now (1 is the next): before it, or part-way."""
        if count < 1:
            raise ValueError("operations are counted from 1")
        self._until_cut, self._tear = count, torn

    def cancel_cut(self) -> None:
        self._until_cut = None

    def loses_power_at(self, address: int, data: bytes | None) -> bool:
        """Count an operation towards `cut_power_at`. Returns True if the power fails at this one."""
        if self._until_cut is None:
            return False
        self._until_cut -= 1
        if self._until_cut:
            return False
        self._until_cut = None
        if self._tear:
            self.tear(address, data)
        return True

    def complete(self, address: int, data: bytes | None) -> None:
        """Program `data`, or erase the block if `data` is None."""
        if data is None:
            self.overwrite(address, ERASED_BLOCK)
        else:
            self.overwrite(address, programmed(self._cells[address : address + len(data)], data))

    def tear(self, address: int, data: bytes | None) -> None:
        """Leave an operation unfinished: a program stops inside a byte, an erase has set only some bits."""
        if data is None:
            old = int.from_bytes(self._cells[address : address + BLOCK_BYTES])
            self.overwrite(address, (old | self._rng.getrandbits(8 * BLOCK_BYTES)).to_bytes(BLOCK_BYTES))
        else:
            done = self._rng.randrange(len(data))
            self.complete(address, data[:done] + bytes([data[done] | self._rng.getrandbits(8)]))

    def overwrite(self, address: int, data: bytes) -> None:
        self._cells[address : address + len(data)] = data
        if self.on_change:
            self.on_change(address, data)
