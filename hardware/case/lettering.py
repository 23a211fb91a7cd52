"""A single-stroke alphabet of the few signs that the case needs, so that no font has to be installed."""

import math

from manifold3d import CrossSection

from .plan import Point
from .shapes import line, merge

_HEIGHT = 10.0
_WIDTH = 5.0


def _arc(x: float, y: float, radius: float, start: float, end: float) -> list[Point]:
    steps = max(2, round(abs(end - start) / 30))
    angles = (math.radians(start + (end - start) * step / steps) for step in range(steps + 1))
    return [(x + radius * math.cos(angle), y + radius * math.sin(angle)) for angle in angles]


_OVAL = [*_arc(2.5, 7.5, 2.5, 0, 180), *_arc(2.5, 2.5, 2.5, 180, 360), (5, 7.5)]
_SIX: list[list[Point]] = [_arc(2.5, 2.7, 2.6, 0, 360), [(0.2, 4), (3.4, 10)]]
_STROKES: dict[str, list[list[Point]]] = {
    "0": [_OVAL],
    "1": [[(0.8, 8), (3, 10), (3, 0)]],
    "2": [[*_arc(2.5, 7.5, 2.5, 170, -35), (0, 0), (5, 0)]],
    "3": [_arc(2.4, 7.7, 2.3, 160, -90), _arc(2.4, 2.7, 2.7, 90, -160)],
    "4": [[(4, 0), (4, 10), (-0.3, 3), (5.3, 3)]],
    "5": [[(4.6, 10), (0.7, 10), *_arc(2.1, 3, 3, 125, -135)]],
    "6": _SIX,
    "7": [[(0, 10), (5, 10), (1.5, 0)]],
    "8": [_arc(2.5, 7.7, 2.3, 0, 360), _arc(2.5, 2.7, 2.7, 0, 360)],
    "9": [[(_WIDTH - x, _HEIGHT - y) for x, y in stroke] for stroke in _SIX],
    "A": [[(-0.3, 0), (2.5, 10), (5.3, 0)], [(0.6, 2.8), (4.4, 2.8)]],
    "B": [[(0, 5.2), *_arc(2.3, 7.6, 2.4, -90, 90), (0, 10), (0, 0), *_arc(2.5, 2.6, 2.6, -90, 90)]],
    "C": [[*_arc(2.5, 7.5, 2.5, 20, 180), *_arc(2.5, 2.5, 2.5, 180, 340)]],
    "K": [[(0, 0), (0, 10)], [(5, 10), (0, 3.8)], [(1.6, 5.7), (5, 0)]],
    "O": [_OVAL],
    "<": [[(5, 10), (-1, 5), (5, 0)]],
    ">": [[(0, 10), (6, 5), (0, 0)]],
}


def text(words: str, height: float, pen: float, at: Point = (0, 0)) -> CrossSection:
    """Centred on `at`. The height is between the pen's centres."""
    scale = height / _HEIGHT
    advance = _WIDTH * scale + pen + 0.6
    left = at[0] - (advance * (len(words) - 1) + _WIDTH * scale) / 2
    bottom = at[1] - height / 2
    return merge(
        line([(left + index * advance + x * scale, bottom + y * scale) for x, y in stroke], pen)
        for index, sign in enumerate(words)
        for stroke in _STROKES[sign]
    )
