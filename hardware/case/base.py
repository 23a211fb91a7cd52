"""The base, which holds the main board and the sockets, and the deck that closes it and carries the rest."""

from manifold3d import CrossSection, Manifold

from . import lettering, ornaments, plan, sizes, switches
from .plan import BOARD_TOP, DECK_THICKNESS, FLOOR_TOP, Plan
from .shapes import (
    THROUGH,
    bevelled,
    box,
    disc,
    merge,
    moved,
    pilots,
    prism,
    rectangle,
    rods,
    union,
    upright,
)

_BOTTOM = FLOOR_TOP - plan.FLOOR
_TOP = -DECK_THICKNESS
_CORNER = 4.0
RELIEF = 0.8


def base(case: Plan) -> Manifold:
    x, y = case.inside
    outline = rectangle(2 * (x + plan.WALL), 2 * (y + plan.WALL), radius=_CORNER)
    solid = prism(outline, _BOTTOM, _TOP) - prism(rectangle(2 * x, 2 * y, radius=1.5), FLOOR_TOP, 0)
    posts = case.deck_screws + (plan.PILLARS if case.has_panel else [])
    solid += rods(2 * plan.BOSS_RADIUS, posts, FLOOR_TOP - 1, _TOP) ^ prism(outline.offset(-1), _BOTTOM, 0)
    solid += _board_seat(case)
    screw_holes = pilots(case.deck_screws, _TOP - sizes.SCREW_LENGTH, 0) + pilots(
        case.board_screws, BOARD_TOP - sizes.SCREW_LENGTH - 0.2, _TOP
    )
    return solid - screw_holes - union(_wall_carving(case, wall) for wall in range(4))


def _board_seat(case: Plan) -> Manifold:
    """Posts with a ledge under the board's edge, and stops that take the push of the USB plug."""
    width, depth = sizes.PERFBOARD
    front = case.board[1] - depth / 2
    stops = [(side * (width / 2 - 8), front - 1.6) for side in (-1, 1)]
    posts = rods(7.6, case.board_screws + stops, FLOOR_TOP - 1, BOARD_TOP - 0.1)
    underside = BOARD_TOP - sizes.PERFBOARD_THICKNESS
    return posts - box(width + 2 * sizes.FIT, depth + 2 * sizes.FIT, underside, 0, case.board)


def _wall_carving(case: Plan, wall: int) -> Manifold:
    """Joints and openings of one wall, counted front, right, back, left, and drawn as seen from outside."""
    half_length, distance = case.inside if wall % 2 == 0 else case.inside[::-1]
    length = 2 * (half_length + plan.WALL - _CORNER)
    joints = ornaments.masonry(length, plan.BASE_HEIGHT, plan.BASE_HEIGHT / 4, 18.0).translate((0, _BOTTOM))
    holes, tablets, labels = [], [], []
    if wall == 2:
        # Wide enough for the DevKit to sit one hole off centre, and open at the top, so that nothing bridges.
        width, height = sizes.USB_PLUG[0] + 5.0, sizes.USB_PLUG[1] + 2.0
        holes.append(rectangle(width, THROUGH, (0, plan.USB_HEIGHT - height / 2 + THROUGH / 2), radius=2))
        # Slots let the piezo's sound out.
        holes += [rectangle(2.4, 12, (x, FLOOR_TOP + 17.6)) for x in (-35, -30, -25, 25, 30, 35)]
    for seat, (side, y) in enumerate(plan.SOCKETS if case.has_panel else [], 1):
        if wall == 2 - side:
            holes.append(disc(sizes.SOCKET_BUSH + 2 * sizes.FIT, (side * y, plan.SOCKET_HEIGHT)))
            tablets.append(rectangle(14, 24, (side * y, plan.SOCKET_HEIGHT + 3.6), radius=6.5))
            labels.append(lettering.text(str(seat), 5.0, 1.0, (side * y, plan.SOCKET_HEIGHT + 9.6)))
    plain = merge(tablets)
    joints = merge([joints - plain, plain.offset(ornaments.JOINT_WIDTH) - plain, *labels])
    carving = prism(joints, -ornaments.JOINT_DEPTH, 1) + prism(merge(holes), -plan.WALL - 0.01, 1)
    return upright(carving, -distance - plan.WALL).rotate((0, 0, 90 * wall))


def deck(case: Plan) -> Manifold:
    outline = rectangle(case.width, case.depth, radius=_CORNER + plan.CORNICE)
    solid = bevelled(outline, _TOP, 0, 1.0)
    screws = case.deck_screws + moved(plan.SHELL_SCREWS + plan.CORE_SCREWS, case.pyramid)
    holes = [disc(plan.PYRAMID_WIRE_HOLE, case.pyramid)]
    if case.has_panel:
        screws += plan.MATRIX_SCREWS + plan.OLED_SCREWS
        holes += _panel_holes()
        solid += prism(_desert(case), -1, RELIEF)
        solid -= union(switches.cutout().translate((*at, 0)) for at in plan.KEYS.values())
    return solid - prism(merge(holes), _TOP - 1, 1) - rods(sizes.SCREW_CLEARANCE, screws, _TOP - 1, 1)


def _panel_holes() -> list[CrossSection]:
    """Each panel rests on its corners and lies over a window, since makers put the solder pads anywhere."""
    side = sizes.PANEL_SIDE
    holes = [
        rectangle(side - 3, side - 14, centre) + rectangle(side - 14, side - 3, centre)
        for centre in plan.PANEL_CENTRES
    ]
    pin_rows = [display.board[1] / 2 - 1.6 for display in sizes.DISPLAYS.values()]
    slot = (plan.OLED[0], plan.OLED[1] + (min(pin_rows) + max(pin_rows)) / 2)
    return [*holes, rectangle(13.0, max(pin_rows) - min(pin_rows) + 4.5, slot)]


def _desert(case: Plan) -> CrossSection:
    """A race from left to right, past the pyramid."""
    x = (plan.PYRAMID_HALF + case.width / 2) / 2 - 0.5
    camel, palm, dune = ornaments.camel(), ornaments.palm(), ornaments.dune(46)
    return merge(
        [
            camel.translate((-x - 1, 15)),
            camel.scale(0.72).translate((-x + 8, 56)),
            palm.scale((0.8, 0.95)).translate((-x - 14, 60)),
            camel.translate((x - 1, 15)),
            camel.scale(0.72).translate((x - 10, 56)),
            palm.scale((-0.8, 0.95)).translate((x + 14, 60)),
            *(dune.translate((side * x, y)) for side in (-1, 1) for y in (11.5, 52.5)),
        ]
    )
