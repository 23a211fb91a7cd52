"""Stand-ins for the bought parts, each as large as `sizes` says, for the collision tests and the pictures."""

from manifold3d import Manifold

from . import panel, plan, pyramid, sizes
from .shapes import box, disc, loft, merge, prism, rectangle, rods, union, upright


def switch() -> Manifold:
    """Without its stem, on a plate at z = 0."""
    side, top = sizes.SWITCH_CUTOUT, sizes.SWITCH_TOP_WIDTH
    housing = loft((rectangle(side, side), 1.0), (rectangle(top, top), sizes.SWITCH_HEIGHT))
    housing -= box(7.2, 5.7, sizes.SWITCH_HEIGHT - sizes.SWITCH_TRAVEL, sizes.SWITCH_HEIGHT + 1)
    flange = box(sizes.SWITCH_FLANGE, sizes.SWITCH_FLANGE, 0, 1.0)
    return union([housing, flange, box(side, side, -5.0, 0.5), box(9.0, 9.0, -sizes.SWITCH_DEPTH, -4.0)])


def socket(wall_y: float, height: float) -> Manifold:
    """Through a wall that faces the player, whose outer face is at `wall_y`."""
    width, depth, tall = sizes.SOCKET_BODY
    body = box(width, tall, -plan.WALL - depth, -plan.WALL)
    bush = prism(disc(sizes.SOCKET_BUSH), -plan.WALL - 1, sizes.SOCKET_BUSH_LENGTH - plan.WALL)
    nut = prism(disc(sizes.SOCKET_NUT, segments=6), 0, 1.8)
    solid = union([body, bush, nut]) - prism(disc(3.6), -8, 5)
    return upright(solid.translate((0, height, 0)), wall_y)


def screw() -> Manifold:
    """The head on z = 0, over the core of a thread that points down."""
    head = sizes.SCREW_HEAD_DIAMETER
    dome = loft(
        (disc(head, segments=20), 0),
        (disc(head, segments=20), 1.2),
        (disc(head - 2), sizes.SCREW_HEAD_HEIGHT),
    )
    slots = prism(rectangle(3, 0.7) + rectangle(0.7, 3), 1, 5)
    return dome - slots + rods(sizes.SCREW_PILOT - 0.2, [(0, 0)], -sizes.SCREW_LENGTH, 0.5)


def washer() -> Manifold:
    return prism(disc(sizes.WASHER_DIAMETER) - disc(3.2), 0, 0.5)


def strip() -> Manifold:
    """In the frame of a pyramid's face."""
    back = -pyramid.CORE_DEPTH - pyramid.STRIP_RECESS
    front = back + sizes.STRIP_THICKNESS
    tape = box(pyramid.STRIP_LENGTH, sizes.STRIP_WIDTH, back + 0.01, front)
    leds = merge(rectangle(sizes.LED_SIDE, sizes.LED_SIDE, (x, 0)) for x in pyramid.PIP_OFFSETS)
    return (tape + prism(leds, front - 0.1, front + sizes.LED_HEIGHT)).translate((0, pyramid.PIP_RISE, 0))


def matrix() -> Manifold:
    leds = merge(rectangle(sizes.LED_SIDE, sizes.LED_SIDE, (x, y)) for x in plan.COLUMNS for y in plan.ROWS)
    boards = box(*plan.MATRIX_SIZE, 0, sizes.PANEL_THICKNESS, plan.MATRIX)
    return boards + prism(leds, 1.0, sizes.PANEL_THICKNESS + sizes.LED_HEIGHT)


def oled(display: sizes.Display) -> Manifold:
    x, y = plan.OLED
    front = panel.OLED_BOTTOM + sizes.OLED_BOARD_THICKNESS
    board = box(*display.board, panel.OLED_BOTTOM, front, plan.OLED)
    glass = box(*display.glass, front - 0.1, panel.OLED_FACE, plan.OLED)
    header = box(
        10.2, 2.6, panel.OLED_BOTTOM - 8.5, front + sizes.OLED_PIN_STUB, (x, y + display.board[1] / 2 - 1.6)
    )
    return union([board, glass, header])


def perfboard(case: plan.Plan) -> Manifold:
    return box(*sizes.PERFBOARD, plan.BOARD_TOP - sizes.PERFBOARD_THICKNESS, plan.BOARD_TOP, case.board)


def devkit(case: plan.Plan) -> Manifold:
    """On its headers, with the USB socket at the middle of the main board's back edge."""
    width, length = sizes.DEVKIT
    back = case.board[1] + sizes.PERFBOARD[1] / 2
    bottom = plan.BOARD_TOP + sizes.DEVKIT_LIFT
    top = bottom + sizes.DEVKIT_THICKNESS
    headers = [
        box(2.5, 38.1, plan.BOARD_TOP, bottom + 0.1, (side * sizes.DEVKIT_ROW_SPACING / 2, back - 29.4))
        for side in (-1, 1)
    ]
    module = box(18.0, 25.5, top - 0.1, top + sizes.DEVKIT_PARTS_HEIGHT, (0, back - length + 13))
    usb = box(7.5, 5.5, top - 0.1, top + 2.8, (0, back - 2.75))
    return union([box(width, length, bottom, top, (0, back - length / 2)), module, usb, *headers])


def small_parts(case: plan.Plan) -> Manifold:
    """The level shifter, the bulk capacitor and the piezo, where the guide suggests them."""
    y, top = case.board[1], plan.BOARD_TOP
    return union(
        [
            box(10.0, 18.0, top, top + 8.0, (24.0, y + 8)),
            rods(8.0, [(24.0, y - 12)], top, top + sizes.PERFBOARD_PARTS_HEIGHT),
            rods(12.2, [(0.0, y - 32)], top, top + 6.5),
        ]
    )


def usb_plug(case: plan.Plan) -> Manifold:
    width, height = sizes.USB_PLUG
    moulding = prism(rectangle(width, height, (0, plan.USB_HEIGHT), radius=2), 0, 20)
    return upright(moulding, -case.inside[1]).rotate((0, 0, 180))
