"""A box is one small integer, so that it can be kept and compared without allocating."""

from pyramid_rules.compat import micropython


@micropython.viper
def box_of(x: int, y: int, width: int, height: int) -> int:
    """`y` and `height` must be even. The height takes the sign bit too, and is at most 254."""
    return x | y << 7 | width << 16 | (height >> 1) - 64 << 24


@micropython.viper
def left_of(box: int) -> int:
    return box & 0xFF


@micropython.viper
def top_of(box: int) -> int:
    return box >> 7 & 0x1FE


@micropython.viper
def width_of(box: int) -> int:
    return box >> 16 & 0xFF


@micropython.viper
def height_of(box: int) -> int:
    return (box >> 24) + 64 << 1
