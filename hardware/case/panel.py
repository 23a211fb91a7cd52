"""What covers the matrix and the OLED. Both lie on the deck, under a cover screwed from below."""

from manifold3d import CrossSection, Manifold

from . import lettering, plan, sizes
from .shapes import bevelled, box, loft, merge, pilots, prism, rectangle

_GRID_BOTTOM = sizes.PANEL_THICKNESS
GRID_TOP = _GRID_BOTTOM + 8.4  # level with the key caps, which would otherwise hide the bottom row
_DIFFUSER_TOP = GRID_TOP + 0.6
_FRAME_TOP = _DIFFUSER_TOP + 1.4
_GRID_WALL = 1.2
_NUMBER_LEDGE = 11.0
_FRAME_FRONT = 3.0
_FRAME_SIDE = 8.5

OLED_BOTTOM = sizes.FOAM_SQUEEZED
OLED_FACE = OLED_BOTTOM + sizes.OLED_BOARD_THICKNESS + sizes.OLED_GLASS_THICKNESS


def _matrix(margin: float) -> CrossSection:
    return rectangle(plan.MATRIX_SIZE[0] + 2 * margin, plan.MATRIX_SIZE[1] + 2 * margin, plan.MATRIX)


def grid() -> Manifold:
    """One cell for each LED. It stands on feet at the crossings, clear of the panels' capacitors."""
    cell = sizes.PANEL_PITCH - _GRID_WALL
    centres = [(x, y) for x in plan.COLUMNS for y in plan.ROWS]
    lattice = _matrix(0) - merge(rectangle(cell, cell, centre) for centre in centres)
    gap = sizes.PANEL_PITCH - 2.0
    underpasses = merge(
        [rectangle(gap, plan.FULL.depth, (x, plan.MATRIX[1])) for x in plan.COLUMNS]
        + [rectangle(plan.FULL.width, gap, (plan.MATRIX[0], y)) for y in plan.ROWS]
    )
    clear = _GRID_BOTTOM + sizes.PANEL_CAPACITOR_HEIGHT + 0.2
    return prism(lattice, _GRID_BOTTOM, GRID_TOP) - prism(underpasses, 0, clear)


def diffuser() -> Manifold:
    return prism(_matrix(0), GRID_TOP, _DIFFUSER_TOP)


def frame() -> Manifold:
    """It holds down the diffuser, the grid and the panels, and numbers the track's spaces."""
    width, depth = plan.MATRIX_SIZE
    centre = (plan.MATRIX[0], plan.MATRIX[1] + (_NUMBER_LEDGE - _FRAME_FRONT) / 2)
    outline = rectangle(width + 2 * _FRAME_SIDE, depth + _FRAME_FRONT + _NUMBER_LEDGE, centre, radius=2.5)
    ledge = plan.MATRIX[1] + depth / 2 + _NUMBER_LEDGE / 2 - 0.6
    numbers = merge(
        lettering.text(str(space), 4.2, 0.8, (x, ledge)) for space, x in enumerate(plan.COLUMNS, 1)
    )
    return (
        bevelled(outline, 0, _FRAME_TOP, 1.0)
        - prism(_matrix(sizes.FIT), -1, _DIFFUSER_TOP)
        - prism(_matrix(-0.8), 0, _FRAME_TOP + 1)
        - prism(numbers, _FRAME_TOP - 0.6, _FRAME_TOP + 1)
        - pilots(plan.MATRIX_SCREWS)
    )


def hood(display: sizes.Display) -> Manifold:
    """The pins point to the back. Foam under the module presses its glass against the window's edge."""
    top = OLED_FACE + 2.0
    x, y = plan.OLED
    width, depth = display.board
    pocket = box(width + 4 * sizes.FIT, depth + 4 * sizes.FIT, -1, OLED_FACE, plan.OLED)
    stubs_top = OLED_BOTTOM + sizes.OLED_BOARD_THICKNESS + sizes.OLED_PIN_STUB + sizes.FIT
    stubs = box(12.0, 4.0, 0, stubs_top, (x, y + depth / 2 - 1.8))
    window = rectangle(
        display.picture[0] + 2.4, display.picture[1] + 3.0, (x, y + display.picture_offset), 0.5
    )
    opening = loft((window, OLED_FACE - 1), (window.offset(2.2), top + 0.01))
    outline = rectangle(*plan.HOOD_SIZE, plan.OLED, radius=2.5)
    return bevelled(outline, 0, top, 1.0) - pocket - stubs - opening - pilots(plan.OLED_SCREWS)
