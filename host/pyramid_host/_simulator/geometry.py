"""Where the device's parts lie, and how large they are: the one source for `shot` and for the page.

The case's model is not installed, so its sizes are repeated here and a test holds them equal. As there,
they are in millimetres from the middle of the deck, with y towards the back.

The view is from above, with the display and the pyramid's front face turned flat, so both keep their size.
"""

import math
from typing import NamedTuple

from pyramid_device.ui.keys import ROW_KEYS
from pyramid_device.ui.lights import MATRIX_HEIGHT, MATRIX_WIDTH, PIPS_PER_FACE

Point = tuple[float, float]
Outline = list[Point]


class Box(NamedTuple):
    x: float  # of its middle
    y: float
    width: float
    depth: float


DECK = Box(0.0, 0.0, 218.0, 216.0)
MATRIX = Box(-38.4, -41.4, 130.0, 65.0)
FRAME = Box(-38.4, -37.4, 135.2, 79.0)
NUMBERS = Box(-38.4, -4.0, 130.0, 4.2)  # of the track's spaces, on the frame
HOOD = Box(70.4, -33.5, 74.4, 46.9)
WINDOW = Box(70.4, -31.5, 58.01, 31.99)
DISPLAY = Box(70.4, -31.5, 55.01, 27.49)
KEYS = {
    **{str(key + 1): Box(-95.275 + key * 16.25, -87.2, 15.25, 18.0) for key in range(ROW_KEYS)},
    "left": Box(59.9, -66.2, 19.0, 18.0),
    "right": Box(80.9, -66.2, 19.0, 18.0),
    "ok": Box(80.9, -87.2, 19.0, 18.0),
    "back": Box(59.9, -87.2, 19.0, 18.0),
}
GRID_WALL = 0.5  # between two LEDs of the matrix

PYRAMID = Box(0.0, 55.0, 100.0, 100.0)
SLOPE_DEGREES = 58.0
SHELL_TOP_WIDTH = 31.9
CAPSTONE_WIDTHS = (28.0, 7.0)  # at its foot and at its blunt tip
COURSE = 8.4  # of stones, up the face
PIP_RISE = 27.3
PIP_PITCH = 1000 / 60
PIP_DIAMETER = 11.0
FRONT, RIGHT, BACK, LEFT = range(4)  # the faces, in the order of the LEDs' chain
SEEN_FACES = (FRONT, RIGHT, LEFT)  # the back is nearly edge on

_COSINE = math.cos(math.radians(SLOPE_DEGREES))
_CIRCLE_POINTS = 24


def led(column: int, row: int) -> Box:
    """A cell of the matrix, counted from the far left."""
    pitch = MATRIX.width / MATRIX_WIDTH
    x = MATRIX.x + (column - (MATRIX_WIDTH - 1) / 2) * pitch
    y = MATRIX.y - (row - (MATRIX_HEIGHT - 1) / 2) * pitch
    return Box(x, y, pitch - GRID_WALL, pitch - GRID_WALL)


def _on_face(face: int, across: float, rise: float) -> Point:
    """What is higher is drawn further back, by just enough to give the front face its true height."""
    x, y = across, rise * _COSINE - PYRAMID.depth / 2
    for _ in range(face):
        x, y = -y, x
    return PYRAMID.x + x, PYRAMID.y + y + rise * (1 - _COSINE)


def _edge(face: int, width: float) -> Outline:
    """The level line across a face where the pyramid is this wide."""
    rise = (PYRAMID.width - width) / 2 / _COSINE
    return [_on_face(face, side * width / 2, rise) for side in (-1, 1)]


def band(face: int, lower_width: float, upper_width: float) -> Outline:
    return _edge(face, lower_width) + _edge(face, upper_width)[::-1]


def level(width: float) -> Outline:
    """The square where the pyramid is this wide."""
    return _edge(FRONT, width) + _edge(BACK, width)


def joints(face: int) -> list[Outline]:
    """The lines between the courses of stones."""
    step = 2 * COURSE * _COSINE
    courses = int((PYRAMID.width - SHELL_TOP_WIDTH) / step)
    return [_edge(face, PYRAMID.width - course * step) for course in range(1, courses + 1)]


def pip(face: int, index: int, rim: float = 0) -> Outline:
    across, radius = (index - (PIPS_PER_FACE - 1) / 2) * PIP_PITCH, PIP_DIAMETER / 2 + rim
    angles = (math.tau * step / _CIRCLE_POINTS for step in range(_CIRCLE_POINTS))
    return [_on_face(face, across + radius * math.cos(a), PIP_RISE + radius * math.sin(a)) for a in angles]


def from_corner(point: Point) -> Point:
    """Right and down from the deck's far left corner, as on a screen."""
    return point[0] + DECK.width / 2, DECK.depth / 2 - point[1]
