"""The device with its power off and its keys left out, as flat shapes. `shot` and the page both show it."""

from typing import NamedTuple

from pyramid_device.ui.lights import MATRIX_WIDTH, PIP_FACES, PIPS_PER_FACE

from . import geometry
from .geometry import Box, Outline, Point

# What lies next to a light is a neutral grey, so that it lends the light no hue.
UNLIT, GLASS = "#1e1e1e", "#080808"
SAND, BROWN = "#b8985e", "#6b4226"
_STONE = ("#dfbe80", "#a3834f", "#7d6540", "#f5dca8")  # for each face
_GOLD = ("#ffcf3f", "#c3921c", "#a37a17", "#f0bc2e")
_SHADOW, _JOINT, _MOUTH, _TIP = "#8f7648", "#8a6f43", "#4a371c", "#ffe48c"


class Slab(NamedTuple):
    box: Box
    radius: float
    colour: str


class Polygon(NamedTuple):
    outline: Outline
    colour: str


class Line(NamedTuple):
    ends: Outline
    width: float
    colour: str


class Label(NamedTuple):
    middle: Point
    words: str
    size: float
    colour: str


Shape = Slab | Polygon | Line | Label


def _pyramid() -> list[Shape]:
    near, far = geometry.band(geometry.RIGHT, geometry.PYRAMID.width, 0)[:2]
    shapes: list[Shape] = [Polygon([near, far, (far[0] + 42, far[1] - 12)], _SHADOW)]  # so it stands out
    for face in range(PIP_FACES):
        outline = geometry.band(face, geometry.PYRAMID.width, geometry.SHELL_TOP_WIDTH)
        shapes.append(Polygon(outline, _STONE[face]))
    for face in geometry.SEEN_FACES:
        shapes += [Line(ends, 0.25, _JOINT) for ends in geometry.joints(face)]
        shapes += [Polygon(geometry.pip(face, index, rim=0.9), UNLIT) for index in range(PIPS_PER_FACE)]
    shapes.append(Polygon(geometry.level(geometry.SHELL_TOP_WIDTH), _MOUTH))
    foot, tip = geometry.CAPSTONE_WIDTHS
    shapes += [Polygon(geometry.band(face, foot, tip), _GOLD[face]) for face in range(PIP_FACES)]
    return [*shapes, Polygon(geometry.level(tip), _TIP)]


def unlit_device() -> list[Shape]:
    """From the bottom up. The matrix's cells are not among them."""
    numbers = geometry.NUMBERS
    return [
        Slab(geometry.DECK, 5.0, SAND),
        *_pyramid(),
        Slab(geometry.FRAME, 2.5, BROWN),
        Slab(geometry.MATRIX, 0.0, GLASS),
        *(
            Label((geometry.led(column, 0).x, numbers.y), str(column + 1), 1.3 * numbers.depth, _STONE[0])
            for column in range(MATRIX_WIDTH)
        ),
        Slab(geometry.HOOD, 1.0, BROWN),
        Slab(geometry.WINDOW, 0.5, GLASS),
    ]
