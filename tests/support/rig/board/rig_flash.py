"""The board's flash partition, kept in a file, for real littlefs to run on. It allocates nothing."""

from fake_board.chip import BLOCK_BYTES, BLOCKS, COLD_CACHE_US, ERASE_US, PROGRAM_US, READ_US

_COUNT_BLOCKS, _BLOCK_SIZE, _ERASE = 4, 5, 6


class Flash:
    def __init__(self, wires, image):
        self._wires = wires
        self._image = image
        self.reads = 0
        self._erased = b"\xff" * BLOCK_BYTES

    def readblocks(self, block, buffer, offset):
        self.reads += 1
        self._seek(block, offset, READ_US)
        self._image.readinto(buffer)

    def writeblocks(self, block, buffer, offset):
        self._seek(block, offset, PROGRAM_US)
        self._image.write(buffer)
        self._wires.chip.disturb(COLD_CACHE_US)

    def ioctl(self, request, block):
        if request == _ERASE:
            self._seek(block, 0, ERASE_US)
            self._image.write(self._erased)
        return BLOCKS if request == _COUNT_BLOCKS else BLOCK_BYTES if request == _BLOCK_SIZE else 0

    def _seek(self, block, offset, busy_us):
        self._wires.flash_us += busy_us
        self._wires.chip.spend_masked(busy_us)
        self._image.seek(block * BLOCK_BYTES + offset)
