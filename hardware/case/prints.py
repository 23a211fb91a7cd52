"""What has to be printed. Plain data, so that the guide's tables can be checked without the CAD tools."""

from typing import NamedTuple

from pyramid_device.ui.lights import PIP_COUNT

from . import plan

SAND, BROWN, GOLD, WHITE, BLACK = "sand", "brown", "gold", "white", "black"


class Print(NamedTuple):
    name: str
    colour: str
    small_count: int
    full_count: int
    note: str = ""
    turn: float = 0.0  # degrees about x, from its place in the case to its place on the bed
    per_pad: int = 0


PRINTS = (
    Print("small-base", SAND, 1, 0),
    Print("small-deck", SAND, 1, 0),
    Print("base", SAND, 0, 1),
    Print("deck", SAND, 0, 1, f"Change to brown above {plan.DECK_THICKNESS:g} mm for the camels"),
    Print("shell", SAND, 1, 1, "Opaque, so that it does not glow"),
    Print("core", BLACK, 1, 1, turn=180),
    Print("capstone", GOLD, 1, 1),
    Print("lens", WHITE, PIP_COUNT, PIP_COUNT, "White or natural", turn=180),
    Print("grid", BLACK, 0, 1, turn=180),
    Print("diffuser", WHITE, 0, 1, "White or natural, solid"),
    Print("frame", BROWN, 0, 1, "Rub paint or wax crayon into the numbers", turn=180),
    Print("hood", BROWN, 0, 1, turn=180 - plan.OLED_TILT_DEGREES),
    Print("key-caps", WHITE, 0, 1, f"All {len(plan.KEYS)} in one file", turn=180),
    Print("pad-floor", BROWN, 0, 0, per_pad=1),
    Print("pad-cover", SAND, 0, 0, turn=180, per_pad=1),
    *(
        Print(f"pad-button-{seat}", GOLD, 0, 0, "N is the seat", per_pad=1)
        for seat in range(1, len(plan.SOCKETS) + 1)
    ),
)
