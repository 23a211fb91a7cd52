"""The pyramid, about its own centre: a core carries the strips and the switch, and a shell covers it.

The capstone goes into the shell from below. Its flange cannot pass the shell's mouth, which guides it.
"""

import math

from manifold3d import Manifold

from pyramid_device.ui.lights import PIP_FACES, PIPS_PER_FACE

from . import ornaments, sizes, switches
from .plan import CORE_SCREWS, PYRAMID_HALF, SHELL_SCREWS, WALL
from .shapes import THROUGH, box, disc, loft, merge, pilots, prism, rectangle, rods, union

SLOPE_DEGREES = 58.0
_RISE = math.tan(math.radians(SLOPE_DEGREES))
_SINE = math.sin(math.radians(SLOPE_DEGREES))

SHELL_THICKNESS = 4.0  # at the mouth, and of a lens
_SKIRT_THICKNESS = 3.2  # lower down; a little less is filled solid, and prints no faster
CORE_DEPTH = SHELL_THICKNESS + 3.0  # below the outer face: the gap holds the LEDs and their wires
_CAPSTONE_HALF = 14.0
_RIM = 1.6
_MOUTH_HALF = _CAPSTONE_HALF + sizes.PLAY
SHELL_HEIGHT = (PYRAMID_HALF - _MOUTH_HALF - _RIM) * _RISE
_FLANGE_HALF = _CAPSTONE_HALF + 1.8
SWITCH_HEIGHT = SHELL_HEIGHT - 9.6 - switches.CAP_BOTTOM

_COURSE = 8.4
PIP_RISE = 3.25 * _COURSE  # up the face
PIP_OFFSETS = [(index - (PIPS_PER_FACE - 1) / 2) * sizes.STRIP_PITCH for index in range(PIPS_PER_FACE)]
STRIP_LENGTH = PIPS_PER_FACE * sizes.STRIP_PITCH
STRIP_RECESS = 0.4
_PIP_DIAMETER = 11.0
_CORNER_BLOCK = 11.0
_CORE_HALF = 33.0


def on_face(solid: Manifold, face: int) -> Manifold:
    """Lay a solid on a face, counted front, right, back, left: its y runs up the slope and its z outward."""
    return solid.rotate((SLOPE_DEGREES, 0, 0)).translate((0, -PYRAMID_HALF, 0)).rotate((0, 0, 90 * face))


def _on_every_face(solid: Manifold) -> Manifold:
    return union(on_face(solid, face) for face in range(PIP_FACES))


def _frustum(depth: float, bottom: float, top: float) -> Manifold:
    """The pyramid's form, `depth` inside its outer faces."""
    sides = [2 * (PYRAMID_HALF - depth / _SINE - z / _RISE) for z in (bottom, top)]
    return loft((rectangle(sides[0], sides[0]), bottom), (rectangle(sides[1], sides[1]), top))


def _corner_blocks() -> Manifold:
    side = 2 * _CORNER_BLOCK
    corners = [(x * PYRAMID_HALF, y * PYRAMID_HALF) for x in (-1, 1) for y in (-1, 1)]
    return prism(merge(rectangle(side, side, corner) for corner in corners), -1, SHELL_HEIGHT)


def _pip_cone(margin: float, beyond: float) -> Manifold:
    """Wider on the inside, so that a lens cannot fall out."""
    outer = _PIP_DIAMETER + 2 * margin
    return loft((disc(outer + 1.0), -SHELL_THICKNESS - beyond), (disc(outer), beyond))


def shell() -> Manifold:
    skirt = _frustum(_SKIRT_THICKNESS, -1, SHELL_HEIGHT - 18)
    taper = Manifold.batch_hull([skirt, _frustum(SHELL_THICKNESS, 0, SHELL_HEIGHT - 8)])
    hollow = taper + _frustum(SHELL_THICKNESS, -1, SHELL_HEIGHT) - _corner_blocks()
    mouth = box(2 * _MOUTH_HALF, 2 * _MOUTH_HALF, 0, THROUGH)
    pips = union(_pip_cone(0.05, 0.05).translate((x, PIP_RISE, 0)) for x in PIP_OFFSETS)
    tablet = rectangle(STRIP_LENGTH + 2, 2 * _COURSE, (0, PIP_RISE), radius=_COURSE - 0.1)
    joints = ornaments.masonry(2 * PYRAMID_HALF, SHELL_HEIGHT / _SINE - 1, _COURSE, 14.0) - tablet
    joints += tablet.offset(ornaments.JOINT_WIDTH) - tablet
    carving = prism(joints, -ornaments.JOINT_DEPTH, 1) + pips
    return _frustum(0, 0, SHELL_HEIGHT) - hollow - mouth - _on_every_face(carving) - pilots(SHELL_SCREWS)


def lens() -> Manifold:
    """A cup with a thin face, which lies at z = 0."""
    return _pip_cone(-0.05, 0) - prism(disc(_PIP_DIAMETER - 2.0), -THROUGH, -1.0)


def core() -> Manifold:
    """Hollow, on two upright legs, between which the strips' wires go down."""

    def form(inset: float, bottom: float, top: float) -> Manifold:
        side = 2 * (_CORE_HALF - inset)
        return _frustum(CORE_DEPTH + inset * _SINE, bottom, top) ^ box(side, side, bottom, top)

    outside = form(0, 0, SWITCH_HEIGHT)
    bosses = rods(6.4, CORE_SCREWS, 0, SWITCH_HEIGHT) ^ outside
    bed = rectangle(STRIP_LENGTH + 1, sizes.STRIP_WIDTH + 2 * sizes.FIT, (0, PIP_RISE))
    beds = _on_every_face(prism(bed, -CORE_DEPTH - STRIP_RECESS, 0))
    switch = switches.cutout().translate((0, 0, SWITCH_HEIGHT))
    doors = box(2 * _CORE_HALF - 12, THROUGH, -1, 12.0)
    return (
        outside - form(WALL, -1, SWITCH_HEIGHT - 2.4) - doors + bosses - beds - switch - pilots(CORE_SCREWS)
    )


def capstone() -> Manifold:
    """At rest, with the switch's plate at z = 0."""
    bottom = switches.CAP_BOTTOM
    shoulder = SHELL_HEIGHT - SWITCH_HEIGHT + 2.4
    shaft = rectangle(2 * _CAPSTONE_HALF, 2 * _CAPSTONE_HALF, radius=0.8)
    blunt_half = 3.5  # a point would hurt
    tip = shoulder + (_CAPSTONE_HALF - blunt_half) * _RISE
    body = loft(
        (shaft, bottom),
        (shaft, shoulder),
        (rectangle(2 * blunt_half, 2 * blunt_half, radius=1.0), tip),
        (rectangle(blunt_half, blunt_half, radius=1.0), tip + 1.0),
    )
    brim = rectangle(2 * _FLANGE_HALF, 2 * _FLANGE_HALF)
    flange = loft((brim, bottom), (brim, bottom + 0.8), (shaft, bottom + 0.8 + 1.8 * _RISE))
    return switches.on_stem(body + flange)
