"""The screen's colours, as RGB565."""

from pyramid_rules.compat import const

NIGHT = const(0x10A5)
SKY = const(0x2190)
SLATE = const(0x3A2D)
CREAM = const(0xFFBB)
DUNE = const(0xE5CE)
SHADE = const(0xB3E7)
GOLD = const(0xFE85)

# By the lights' colour.
PAINTS = const(
    (SKY, 0xE104, 0x1CE7, 0x2B9F, 0xFF03, 0x99FA, 0x0000, 0xFFFF, 0xFC22, 0x26DB, 0xFB96, 0xAF45, DUNE)
)
INITIALS = b" RGBYPKWOCNL "
_DARK = const(0b1101111)  # a bit for each that needs light ink


def ink_on(colour: int) -> int:
    return 0xFFFF if _DARK >> colour & 1 else NIGHT


def between(one: int, other: int) -> int:
    return (one & 0xF7DE) + (other & 0xF7DE) >> 1
