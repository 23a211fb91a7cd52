"""A slap pad: a floor with a tower for the switch, a big coin of a button, and a cover that keeps it in.

Here z = 0 is the top of the floor.
"""

from manifold3d import Manifold

from . import lettering, ornaments, plan, sizes, switches
from .shapes import bevelled, box, disc, loft, pilots, prism, rectangle, rods, union, upright

SWITCH_HEIGHT = sizes.SWITCH_DEPTH + 2.2
TRAVEL = sizes.SWITCH_TRAVEL - 0.6  # the button lands on posts, so the switch never takes the blow
SOCKET_HEIGHT = 6.6
_BUTTON = 46.0
_FLANGE = _BUTTON + 4.0
_BUTTON_BOTTOM = SWITCH_HEIGHT + switches.CAP_BOTTOM
_FLANGE_TOP = _BUTTON_BOTTOM + 1.6
_CEILING = _FLANGE_TOP + 0.4
_TOP = _CEILING + 4.0
BUTTON_TOP = _TOP + TRAVEL + 1.6
_OUTLINE = rectangle(plan.PAD_SIDE, plan.PAD_SIDE, radius=6.0)


def floor() -> Manifold:
    side = sizes.SWITCH_CUTOUT + 5.0
    tower = box(side, side, -1, SWITCH_HEIGHT) - switches.cutout().translate((0, 0, SWITCH_HEIGHT))
    tower -= box(side + 2, 6.0, 0, 5.0)  # a way out for the wires
    stops = rods(6.0, [(x * 14.5, y * 14.5) for x in (-1, 1) for y in (-1, 1)], -1, _BUTTON_BOTTOM - TRAVEL)
    plate = prism(_OUTLINE, -plan.FLOOR, 0) - rods(sizes.SCREW_CLEARANCE, plan.PAD_SCREWS, -plan.FLOOR - 1, 1)
    return union([plate, tower, stops])


def cover() -> Manifold:
    bosses = union(box(11.0, 11.0, -2, _TOP, (x * 1.06, y * 1.06)) for x, y in plan.PAD_SCREWS)
    hollow = prism(_OUTLINE.offset(-plan.WALL), -1, _CEILING) - bosses
    mouth = prism(disc(_BUTTON + 2 * sizes.PLAY, segments=96), 0, _TOP + 1)
    half = plan.PAD_SIDE / 2
    socket = disc(sizes.SOCKET_BUSH + 2 * sizes.FIT, (0, SOCKET_HEIGHT))
    joints = ornaments.masonry(plan.PAD_SIDE - 12, _TOP - 2.5, 7.0, 13.0)
    carvings = [prism(joints, -ornaments.JOINT_DEPTH, 1)] * 4
    carvings[2] = prism(socket, -plan.WALL - 1, 1)
    walls = union(upright(carving, -half).rotate((0, 0, 90 * wall)) for wall, carving in enumerate(carvings))
    return bevelled(_OUTLINE, 0, _TOP, 2.0) - hollow - mouth - walls - pilots(plan.PAD_SCREWS)


def button(seat: int) -> Manifold:
    """At rest, with the switch's plate at z = 0."""
    bottom, flange, top = (z - SWITCH_HEIGHT for z in (_BUTTON_BOTTOM, _FLANGE_TOP, BUTTON_TOP))
    face = disc(_BUTTON, segments=96)
    coin = loft((face, bottom), (face, top - 1.2), (disc(_BUTTON - 2.4, segments=96), top))
    rim = disc(_BUTTON - 7, segments=96) - disc(_BUTTON - 9, segments=96)
    engraving = prism(lettering.text(str(seat), 20.0, 3.0) + rim, top - 0.6, top + 1)
    return switches.on_stem(coin + prism(disc(_FLANGE, segments=96), bottom, flange)) - engraving
