"""Where everything goes. The origin is the middle of the deck's top face."""

from typing import NamedTuple

from pyramid_device.ui import keys
from pyramid_device.ui.lights import MATRIX_HEIGHT, MATRIX_WIDTH

from . import sizes

Point = tuple[float, float]

DECK_THICKNESS = 3.0
CORNICE = 1.5  # how far the deck overhangs the base
WALL = 1.3  # three lines of a 0.4 mm nozzle; a fourth would be a slow loop of its own in every stone
# A floor is a skin under ribs, since a solid one takes most of a day to print.
FLOOR = 0.4
RIB_HEIGHT = 1.6
BOSS_RADIUS = 3.2

PYRAMID_HALF = 50.0
SHELL_SCREWS = [(x * (PYRAMID_HALF - 8.0), y * (PYRAMID_HALF - 8.0)) for x in (-1, 1) for y in (-1, 1)]
CORE_SCREWS = [(-29.5, 0.0), (29.5, 0.0)]
PYRAMID_OPENING = (52.0, 88.0)  # in the deck: wires come down both inside and in front of the core


class Plan(NamedTuple):
    """One size of case."""

    width: float
    depth: float
    height: float  # of the base
    has_panel: bool

    @property
    def pyramid(self) -> Point:
        return (0.0, self.depth / 2 - 3.0 - PYRAMID_HALF if self.has_panel else 0.0)

    @property
    def inside(self) -> Point:
        """The right and back walls' inner faces."""
        return (self.width / 2 - CORNICE - WALL, self.depth / 2 - CORNICE - WALL)

    @property
    def bottom(self) -> float:
        return -DECK_THICKNESS - self.height

    @property
    def deck_screws(self) -> list[Point]:
        x, y = (edge - 5.5 if self.has_panel else edge - 2.0 for edge in self.inside)
        corners = [(side * x, end * y) for side in (-1, 1) for end in (-1, 1)]
        return corners + [(side * x, 8.0) for side in (-1, 1) if self.has_panel]


FULL = Plan(218.0, 216.0, 22.2, has_panel=True)
SMALL = Plan(122.0, 122.0, 30.0, has_panel=False)

# The smallest build's perfboard lies against the back wall, so that the USB plug reaches the DevKit.
PERFBOARD = (0.0, SMALL.inside[1] - 0.5 - sizes.PERFBOARD[1] / 2)
PERFBOARD_TOP = SMALL.bottom + FLOOR + RIB_HEIGHT + sizes.PERFBOARD_SOLDER_HEIGHT + 3.6
# Beside the board rather than through it, since perfboards differ in their holes.
PERFBOARD_SCREWS = [
    (side * (sizes.PERFBOARD[0] + sizes.SCREW_CLEARANCE) / 2, PERFBOARD[1] + end * 28.0)
    for side in (-1, 1)
    for end in (-1, 1)
]

PANELS = MATRIX_WIDTH // MATRIX_HEIGHT
MATRIX = (-38.4, -41.4)
MATRIX_SIZE = (PANELS * sizes.PANEL_SIDE, sizes.PANEL_SIDE)
# The frame and the hood hook under the deck at the front, where the circuit board would cover a screw.
MATRIX_SCREWS = [(MATRIX[0] + side * 50.0, MATRIX[1] + MATRIX_SIZE[1] / 2 + 5.6) for side in (-1, 1)]
MATRIX_TOES = [
    (MATRIX[0] + side * (MATRIX_SIZE[0] / 2 - 3.6), MATRIX[1] - MATRIX_SIZE[1] / 2 - 1.6) for side in (-1, 1)
]
PANEL_CENTRES = [
    (MATRIX[0] + (index - (PANELS - 1) / 2) * sizes.PANEL_SIDE, MATRIX[1]) for index in range(PANELS)
]
_LED_OFFSETS = [(index - (MATRIX_HEIGHT - 1) / 2) * sizes.PANEL_PITCH for index in range(MATRIX_HEIGHT)]
COLUMNS = [centre + offset for centre, _ in PANEL_CENTRES for offset in _LED_OFFSETS]
ROWS = [MATRIX[1] + offset for offset in _LED_OFFSETS]

OLED = (70.4, -33.5)  # the middle of its glass
OLED_HEIGHT = 16.5
OLED_TILT_DEGREES = 30.0
OLED_SCREWS = [(OLED[0] + side * 13.0, OLED[1] + 38.0) for side in (-1, 1)]

# Each key of the row lies under the two columns whose bottom LEDs label it. The circuit board fixes the
# pitch, so it does not follow a panel that is a little larger.
ROW_PITCH = 16.25
_FRONT_KEYS = -87.2
ROW_KEYS = {
    str(key + 1): (MATRIX[0] + (key - (keys.ROW_KEYS - 1) / 2) * ROW_PITCH, _FRONT_KEYS)
    for key in range(keys.ROW_KEYS)
}
MENU_KEYS = {
    "<": (OLED[0] - 10.5, _FRONT_KEYS + 21.0),
    ">": (OLED[0] + 10.5, _FRONT_KEYS + 21.0),
    "OK": (OLED[0] + 10.5, _FRONT_KEYS),
    "BACK": (OLED[0] - 10.5, _FRONT_KEYS),
}
KEYS = ROW_KEYS | MENU_KEYS  # in the firmware's order

# The circuit board hangs from the keys, with every other part on its underside.
BOARD_SIZE = (210.0, 60.0)
BOARD = (0.0, -FULL.inside[1] + 0.3 + BOARD_SIZE[1] / 2)
BOARD_CORNER = 3.0
BOARD_FRONT = BOARD[1] - BOARD_SIZE[1] / 2
BOARD_BACK = BOARD[1] + BOARD_SIZE[1] / 2
BOARD_UNDERSIDE = -sizes.SWITCH_BOARD - sizes.BOARD_THICKNESS
BOARD_HOLE = 6.0

# They carry the deck where it is pressed: behind the keys, and under the pyramid's core.
PILLARS = [
    (MATRIX[0], _FRONT_KEYS + 10.5),
    (OLED[0], _FRONT_KEYS + 10.5),
    *((side * 37.0, FULL.pyramid[1]) for side in (-1, 1)),
]
# These posts have a shoulder under the board, and a neck that passes through it to the deck.
BOARD_POSTS = [at for at in FULL.deck_screws + PILLARS if at[1] < BOARD_BACK]

DEVKIT = (-BOARD_SIZE[0] / 2 + sizes.DEVKIT[1] / 2, BOARD_BACK - 16.0)  # its USB socket is at the left wall
USB_LIFT = sizes.DEVKIT_LIFT + sizes.DEVKIT_THICKNESS + 1.5  # from the main board to the plug's middle

# Where each slap pad's socket meets the board's front edge.
SOCKETS = [((seat - (keys.ROW_KEYS - 1) / 2) * 20.0, BOARD_FRONT) for seat in range(keys.ROW_KEYS)]
SOCKET_HEIGHT = BOARD_UNDERSIDE - sizes.BOARD_SOCKET[2] / 2

# The leads' connectors open towards the back, at the board's edge. Each is listed with its pins.
CONNECTORS = {
    label: ((x, BOARD_BACK - 5.5), count)
    for label, x, count in (("Matrix", -28.0, 3), ("Pyramid", -4.0, 6), ("OLED", 42.0, 4))
}
BULK_CAPACITOR = (-24.0, -69.5)
PIEZO = (12.0, -70.0)
SHAKE_SWITCH = (32.0, -71.0)

PAD_SIDE = 46.0
PAD_FEET = 6  # under the corners and the stops
PAD_SCREWS = [(side * (PAD_SIDE / 2 - 4.6), side * (PAD_SIDE / 2 - 4.6)) for side in (-1, 1)]


def screw_count(plan: Plan) -> int:
    own = MATRIX_SCREWS + OLED_SCREWS if plan.has_panel else PERFBOARD_SCREWS
    return len(plan.deck_screws + SHELL_SCREWS + CORE_SCREWS + own)


def feet(plan: Plan) -> list[Point]:
    """Under the corners and the pillars, so that a press goes straight to the table."""
    return plan.deck_screws[:4] + (PILLARS if plan.has_panel else [])
