"""Small solids and outlines that the parts are made of."""

from collections.abc import Iterable, Sequence

from manifold3d import CrossSection, Manifold, OpType

from . import sizes
from .plan import Point

SEGMENTS = 40
THROUGH = 200.0  # longer than anything that is cut


def union(solids: Iterable[Manifold]) -> Manifold:
    return Manifold.batch_boolean(list(solids), OpType.Add)


def merge(outlines: Iterable[CrossSection]) -> CrossSection:
    return CrossSection.batch_boolean(list(outlines), OpType.Add)


def rectangle(width: float, depth: float, at: Point = (0, 0), radius: float = 0) -> CrossSection:
    outline = CrossSection.square((width - 2 * radius, depth - 2 * radius), center=True)
    return (outline.offset(radius, quality=SEGMENTS) if radius else outline).translate(at)


def disc(diameter: float, at: Point = (0, 0), segments: int = SEGMENTS) -> CrossSection:
    return CrossSection.circle(diameter / 2, segments).translate(at)


def line(points: Sequence[Point], width: float, end_width: float | None = None) -> CrossSection:
    """A pen stroke with round ends, which tapers if it is given an end width."""
    step = 0.0 if end_width is None else (end_width - width) / (len(points) - 1)
    dots = [disc(width + index * step, point, 12) for index, point in enumerate(points)]
    return merge(CrossSection.batch_hull(pair) for pair in zip(dots, dots[1:], strict=False))


def prism(outline: CrossSection, bottom: float, top: float) -> Manifold:
    return outline.extrude(top - bottom).translate((0, 0, bottom))


def box(width: float, depth: float, bottom: float, top: float, at: Point = (0, 0)) -> Manifold:
    return prism(rectangle(width, depth, at), bottom, top)


def rods(diameter: float, points: Iterable[Point], bottom: float, top: float) -> Manifold:
    return prism(merge(disc(diameter, point, 24) for point in points), bottom, top)


def loft(*levels: tuple[CrossSection, float]) -> Manifold:
    """The convex solid through outlines at the given heights."""
    return Manifold.hull_points(
        [(x, y, z) for outline, z in levels for contour in outline.to_polygons() for x, y in contour]
    )


def bevelled(outline: CrossSection, bottom: float, top: float, bevel: float) -> Manifold:
    return loft((outline, bottom), (outline, top - bevel), (outline.offset(-bevel), top))


def pilots(points: Iterable[Point], bottom: float = -1.0, top: float = sizes.SCREW_LENGTH - 1.5) -> Manifold:
    """Holes for screws to bite in; by default for those that come up through a plate below z = 0."""
    return rods(sizes.SCREW_PILOT, points, bottom, top)


def upright(solid: Manifold, y: float) -> Manifold:
    """Stand a solid drawn on the x-y plane against a wall at `y` that faces the player; z comes outward."""
    return solid.rotate((90, 0, 0)).translate((0, y, 0))


def moved(points: Iterable[Point], by: Point) -> list[Point]:
    return [(x + by[0], y + by[1]) for x, y in points]
