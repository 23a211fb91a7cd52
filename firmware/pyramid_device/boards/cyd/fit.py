"""What the first run found out about this board's screen.

It has a file of its own, so that the DevKit's settings and resetting the settings leave it alone.
"""

import struct

from pyramid_rules.compat import const

from ...storage import saves

FIT_PATH = "saves/screen"
FIT_FORMAT = "<7i"  # the look, then for x and for y: what the two raw readings are multiplied by, and a term
FIT_SHIFT = const(14)
USUAL_FIT = const((0, -1092, 0, 4_258_800, 0, 1498, -299_600))

# A look is how a panel differs from the usual one with its controller: MADCTL's bits to flip, and inversion.
INVERTED = const(0x01)
RED_FOR_BLUE = const(0x08)


def saved_fit() -> "tuple[int, ...] | None":
    data = saves.read_sealed(FIT_PATH)
    return struct.unpack(FIT_FORMAT, data) if len(data) == struct.calcsize(FIT_FORMAT) else None


def fit_at_boot() -> "tuple[tuple[int, ...], bool]":
    """With whether it is only the usual one."""
    fit = saved_fit()
    return fit or USUAL_FIT, fit is None
