"""Camel Up on the LEDs: the race on the matrix, and the die on the pips."""

from pyramid_rules.camel_up.rules import RACING, ROLL, move_number, move_who
from pyramid_rules.camel_up.track import CAMELS, GREY, RACERS, SPACES
from pyramid_rules.compat import const
from pyramid_rules.game import KIND_MASK

from ...ui.lights import BLINK, CYAN, DIM, ORANGE, PIP_COUNT, SAND
from ...ui.pixels import lowest_bit
from . import DIE_COLOURS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pyramid_rules.camel_up.rules import Rules

    from ...ui.lights import Lights

_GROUND = const(6)  # the row on which camels stand
_BEFORE_GROUND = PIP_COUNT + _GROUND * SPACES - 1  # the cell before its first


def hops(rules: "Rules") -> int:
    """How many hops the last move took: none unless it was a roll."""
    move = rules.last_move()
    return move_number(move) + abs(rules.nudge()) if move & KIND_MASK == ROLL else 0


def draw_race(rules: "Rules", lights: "Lights", cursor: int, hop: int) -> None:
    """`cursor` is a space to mark, or 0. `hop` is how far the moving unit has come, or -1 at rest."""
    lights.track()
    move = rules.last_move()
    if move & KIND_MASK == ROLL:
        lights.pips(move_number(move), move_who(move) + 1)
    else:
        lights.pips(3, SAND | DIM)
    if rules.phase() == RACING:  # along the top, the dice that are still in the pyramid
        out = rules.dice_out()
        for die in range(GREY + 1):
            if not out >> die & 1:
                lights.cells[PIP_COUNT + 2 * die] = DIE_COLOURS[die] | DIM
    tiles = rules.tile_spaces()
    while tiles:
        space = lowest_bit(tiles)
        tiles ^= 1 << space
        _draw_tile(lights, space, rules.tile(space))
    if cursor:
        lights.box(cursor - 1, 0, 1, _GROUND - 1, SAND | BLINK)
    _draw_camels(rules, lights, hop)


def _draw_tile(lights: "Lights", space: int, tile: int) -> None:
    """A cheering tile stands taller than a booing one."""
    if tile:
        lights.dot(space - 1, _GROUND, (CYAN if tile > 0 else ORANGE) | DIM)
    if tile > 0:
        lights.dot(space - 1, _GROUND - 1, CYAN | DIM)


def _draw_camels(rules: "Rules", lights: "Lights", hop: int) -> None:
    """The moving unit rides above the space that it has reached. Past the line it blinks at the edge."""
    unit = rules.unit() if hop >= 0 or rules.phase() > RACING else 0
    end = reached = size = rise = nudge = 0
    if unit:
        mover = rules.mover()
        end = reached = rules.space(mover)
        if hop >= 0:
            forward = 1 if mover < RACERS else -1
            reached = rules.origin() + hop * forward
            nudge = rules.nudge()
            if nudge:
                _draw_tile(lights, end - nudge * forward, nudge)  # a leg's end has taken it off
        reached = min(max(reached, 1), SPACES)
        for camel in range(CAMELS):
            size += unit >> camel & 1
        rise = rules.stack(reached) - (size if reached == end else 0) - rules.height(mover)
    cells = lights.cells  # set directly, since this is most of every hop's frame
    for camel in range(CAMELS):
        place = rules.place(camel)
        space = place >> 3
        height = place & 7
        colour = camel + 1
        if unit >> camel & 1:
            space = reached
            height += rise
            colour |= BLINK if hop < 0 else 0
        elif space == end and nudge < 0:  # the unit is not beneath it yet
            height -= size
        if space:
            cells[_BEFORE_GROUND + space - height * SPACES] = colour
