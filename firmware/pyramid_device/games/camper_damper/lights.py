"""Camper Damper on the matrix: the dice along the top, and under them a row for each collection."""

from pyramid_rules.camper_damper.rules import BUY, KINDS, PLACE, kind_of
from pyramid_rules.compat import const
from pyramid_rules.game import KIND_MASK

from ...ui.lights import BLINK, DIM, MATRIX_WIDTH, SEAT_COLOURS, YELLOW
from .dice import KIND_COLOURS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pyramid_rules.camper_damper.rules import Rules

    from ...ui.lights import Lights

STORE_COLOUR = YELLOW
_LEFT = const(3)
_KIND_WIDTH = const(4)
_TOP = const(2)
_ROW_STEPS = b"\x03\x02\x01\x01"  # for 2 to 5 players


def draw_collections(rules: "Rules", lights: "Lights", wanted: int) -> None:
    """The card just gained blinks; or else, with a kind `wanted` by a Damper, those that it can take."""
    seats = rules.seats()
    turn = rules.turn()
    height = 2 if seats == 2 else 1
    last = rules.last_move()
    verb = last & KIND_MASK
    gainer = rules.last_mover() if wanted < 0 and PLACE <= verb <= BUY else -1
    for kind in range(KINDS):
        colour = KIND_COLOURS[kind]
        need = rules.need(kind)
        owner = rules.owner(kind)
        x = _LEFT + _KIND_WIDTH * kind
        lights.box(x, 0, need, 1, colour)
        for seat in range(seats):
            y = _TOP + seat * _ROW_STEPS[seats - 2]
            bought = 1 if owner == seat else 0
            cards = rules.cards(seat, kind)
            lights.box(x, y, need, height, colour | DIM)
            if cards:
                lights.box(
                    x + bought, y, cards, height, colour | (BLINK if kind == wanted and seat != turn else 0)
                )
            if bought:
                lights.box(x, y, 1, height, STORE_COLOUR)
            if seat == gainer and kind == kind_of(last):
                slot = 0 if verb == BUY else bought + cards - 1
                lights.box(x + slot, y, 1, height, (STORE_COLOUR if verb == BUY else colour) | BLINK)
    for seat in range(seats):
        y = _TOP + seat * _ROW_STEPS[seats - 2]
        if seat == turn or (turn < 0 and not rules.missing(seat)):
            lights.box(0, y, 2, height, SEAT_COLOURS[seat])
            lights.box(MATRIX_WIDTH - 1, y, 1, height, SEAT_COLOURS[seat] | BLINK)
        else:
            lights.box(0, y, 1, height, SEAT_COLOURS[seat] | DIM)
