"""What has to be printed. Plain data, so that the guide's tables can be checked without the CAD tools."""

from typing import NamedTuple

from pyramid_device.drivers import pins

from . import plan, sizes

SAND, BROWN, GOLD, WHITE, BLACK = "sand", "brown", "gold", "white", "black"


class Print(NamedTuple):
    name: str
    colour: str
    small_count: int
    full_count: int
    note: str
    upside_down: bool = False  # on the bed, compared with its place in the case


PRINTS = (
    Print("small-base", SAND, 1, 0, ""),
    Print("small-deck", SAND, 1, 0, ""),
    Print("base", SAND, 0, 1, ""),
    Print("deck", SAND, 0, 1, f"Change to brown above {plan.DECK_THICKNESS:g} mm for the camels"),
    Print("shell", SAND, 1, 1, "Four walls or more, so that it does not glow"),
    Print("core", BLACK, 1, 1, ""),
    Print("capstone", GOLD, 1, 1, ""),
    Print("lens", WHITE, pins.PIP_COUNT, pins.PIP_COUNT, "White or natural", upside_down=True),
    Print("grid", BLACK, 0, 1, "", upside_down=True),
    Print("diffuser", WHITE, 0, 1, "White or natural, solid"),
    Print("frame", BROWN, 0, 1, "Rub paint or wax crayon into the numbers", upside_down=True),
    *(
        Print(f"hood-{inches}", BROWN, 0, 1, f"Only for a {inches} inch OLED", upside_down=True)
        for inches in sizes.DISPLAYS
    ),
    Print("key-caps", WHITE, 0, 1, f"All {len(plan.KEYS)} in one file", upside_down=True),
    Print("pad-floor", BROWN, 0, len(plan.SOCKETS), ""),
    Print("pad-cover", SAND, 0, len(plan.SOCKETS), "", upside_down=True),
    Print("pad-buttons", GOLD, 0, 1, f"All {len(plan.SOCKETS)} in one file"),
)
