"""Where everything goes. The origin is the middle of the deck's top face."""

from typing import NamedTuple

from pyramid_device.drivers import pins

from . import sizes

Point = tuple[float, float]

DECK_THICKNESS = 3.0
CORNICE = 1.5  # how far the deck overhangs the base
WALL = 2.4
FLOOR = 2.4
BASE_HEIGHT = 32.0
FLOOR_TOP = -DECK_THICKNESS - BASE_HEIGHT + FLOOR
BOSS_RADIUS = 4.0
BOARD_STANDOFF = sizes.PERFBOARD_SOLDER_HEIGHT + 2.0
BOARD_TOP = FLOOR_TOP + BOARD_STANDOFF + sizes.PERFBOARD_THICKNESS
USB_HEIGHT = BOARD_TOP + sizes.DEVKIT_LIFT + sizes.DEVKIT_THICKNESS + 1.5

PYRAMID_HALF = 50.0
SHELL_SCREWS = [(x * (PYRAMID_HALF - 9.5), y * (PYRAMID_HALF - 9.5)) for x in (-1, 1) for y in (-1, 1)]
CORE_SCREWS = [(-26.0, 0.0), (26.0, 0.0)]
PYRAMID_WIRE_HOLE = 24.0


class Plan(NamedTuple):
    """One size of case."""

    width: float
    depth: float
    has_panel: bool

    @property
    def pyramid(self) -> Point:
        return (0.0, self.depth / 2 - 5.0 - PYRAMID_HALF if self.has_panel else 0.0)

    @property
    def inside(self) -> Point:
        """The right and back walls' inner faces."""
        return (self.width / 2 - CORNICE - WALL, self.depth / 2 - CORNICE - WALL)

    @property
    def board(self) -> Point:
        """The main board lies against the back wall, so that the USB plug reaches the DevKit."""
        return (0.0, self.inside[1] - 0.5 - sizes.PERFBOARD[1] / 2)

    @property
    def board_screws(self) -> list[Point]:
        """Beside the board rather than through it, since perfboards differ in their holes."""
        x = sizes.PERFBOARD[0] / 2 + sizes.SCREW_CLEARANCE / 2
        return [(side * x, self.board[1] + end * 28.0) for side in (-1, 1) for end in (-1, 1)]

    @property
    def deck_screws(self) -> list[Point]:
        x, y = (edge - 2.0 for edge in self.inside)
        rows = (-y, 4.0, y) if self.has_panel else (-y, y)
        return [(side * x, row) for side in (-1, 1) for row in rows]


FULL = Plan(214.0, 216.0, has_panel=True)
SMALL = Plan(122.0, 122.0, has_panel=False)

PANELS = pins.MATRIX_WIDTH // pins.MATRIX_HEIGHT
MATRIX = (-27.0, -45.0)
MATRIX_SIZE = (PANELS * sizes.PANEL_SIDE, sizes.PANEL_SIDE)
MATRIX_SCREWS = [
    (MATRIX[0] + side * (MATRIX_SIZE[0] / 2 + 4.2), MATRIX[1] + end * 26.0)
    for side in (-1, 1)
    for end in (-1, 1)
]
PANEL_CENTRES = [
    (MATRIX[0] + (index - (PANELS - 1) / 2) * sizes.PANEL_SIDE, MATRIX[1]) for index in range(PANELS)
]
_LED_OFFSETS = [
    (index - (pins.MATRIX_HEIGHT - 1) / 2) * sizes.PANEL_PITCH for index in range(pins.MATRIX_HEIGHT)
]
COLUMNS = [centre + offset for centre, _ in PANEL_CENTRES for offset in _LED_OFFSETS]
ROWS = [MATRIX[1] + offset for offset in _LED_OFFSETS]

OLED = (76.0, -31.0)
HOOD_SIZE = (54.0, 44.0)
OLED_SCREWS = [(OLED[0] + side * 22.6, OLED[1]) for side in (-1, 1)]

# Each key of the row lies under the two columns whose bottom LEDs label it.
ROW_PITCH = 2 * sizes.PANEL_PITCH
ROW_KEYS = {
    str(key + 1): ((COLUMNS[2 * key] + COLUMNS[2 * key + 1]) / 2, -91.0) for key in range(pins.ROW_KEYS)
}
MENU_KEYS = {
    "<": (OLED[0] - 10.5, -70.0),
    ">": (OLED[0] + 10.5, -70.0),
    "BACK": (OLED[0] - 10.5, -91.0),
    "OK": (OLED[0] + 10.5, -91.0),
}
KEYS = ROW_KEYS | MENU_KEYS

# They carry the deck where it is pressed: behind the keys, and in front of the pyramid.
PILLARS = [(-60.0, -79.5), (6.0, -79.5), (OLED[0], -80.5), (-30.0, 2.0), (30.0, 2.0)]

# Sockets 1 to 4 run back along the left wall and 5 to 8 forward along the right: clockwise, like the seats.
_SOCKET_ROWS = (-60.0, -24.0, 24.0, 60.0)
SOCKETS = [(-1, y) for y in _SOCKET_ROWS] + [(1, y) for y in reversed(_SOCKET_ROWS)]
SOCKET_HEIGHT = FLOOR_TOP + 10.0

PAD_SIDE = 64.0
PAD_SCREWS = [(x * (PAD_SIDE / 2 - 6.0), y * (PAD_SIDE / 2 - 6.0)) for x in (-1, 1) for y in (-1, 1)]


def screw_count(plan: Plan) -> int:
    count = len(plan.deck_screws + plan.board_screws + SHELL_SCREWS + CORE_SCREWS)
    if plan.has_panel:
        count += len(MATRIX_SCREWS + OLED_SCREWS) + len(SOCKETS) * len(PAD_SCREWS)
    return count
