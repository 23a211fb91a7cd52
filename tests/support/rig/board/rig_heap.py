"""Makes the WebAssembly build's heap like the board's: as small, and in as many separate areas.

That build collects garbage only between scripts, so each step here is a script of its own.
"""

import gc

import micropython

_GROWTH_BYTES = 128 << 20  # that it counts as free beyond its heap
_BLOCK_BYTES = 16
_FENCE_BYTES = 4096  # too large for the gaps that compiling a script leaves
_SPARE_NAMES = 2550


class Cap:
    def __init__(self, areas):
        """Tables of interned names double in size, and the rig's own names would shift where that happens.

        With a table this large already there, the firmware's names cost only their letters.
        """
        self._areas = areas
        self._size = _heap_size()
        self._ballast = self._fences = None
        for number in range(_SPARE_NAMES):
            hasattr(self, hex(number))
        gc.collect()

    def fill_the_rest(self):
        room = bytearray(sum(self._areas) + _FENCE_BYTES * (len(self._areas) - 1))
        for _ in range((gc.mem_free() - _GROWTH_BYTES) // _BLOCK_BYTES - _FENCE_BYTES // 64):
            self._ballast = (self._ballast,)  # one block, so that every gap is filled
        del room
        gc.collect()

    def fence_the_areas(self):
        self._fences = [bytearray(size) and bytearray(_FENCE_BYTES) for size in self._areas[:-1]]
        gc.collect()
        micropython.qstr_info()

    def check(self):
        """This build adds to its heap where the board would fail."""
        if _heap_size() > self._size:
            raise MemoryError("the capped heap had no block large enough")

    def print_figures(self):
        """Nothing else tells the largest free block and the number of names."""
        micropython.mem_info()
        micropython.qstr_info()


def _heap_size():
    return gc.mem_alloc() + gc.mem_free()
