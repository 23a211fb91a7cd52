"""How two 8x8 panels may be wired. Layout 0 runs left to right and top to bottom, left panel first."""

from pyramid_rules.compat import const

from ...ui.lights import PIP_COUNT

# The first three bits give every rotation and mirror image of a panel.
FLIP_X = const(1)
FLIP_Y = const(2)
BY_COLUMNS = const(4)
SERPENTINE = const(8)
RIGHT_FIRST = const(16)
LAYOUTS = const(32)

COLOUR_ORDERS = const((b"GRB", b"RGB", b"BRG", b"RBG", b"GBR", b"BGR"))


def led_index(layout: int, x: int, y: int) -> int:
    """The place in the chain of the matrix's LED at x from the left and y from the top."""
    panel = x >> 3 ^ (1 if layout & RIGHT_FIRST else 0)
    step = 7 - (x & 7) if layout & FLIP_X else x & 7
    run = 7 - y if layout & FLIP_Y else y
    if layout & BY_COLUMNS:
        step, run = run, step
    if layout & SERPENTINE and run & 1:
        step = 7 - step
    return PIP_COUNT + panel * 64 + run * 8 + step
