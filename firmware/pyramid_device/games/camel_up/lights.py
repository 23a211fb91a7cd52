"""Camel Up on the LEDs: the race on the matrix, the die on the pips, and what the keys do."""

from pyramid_rules.camel_up.rules import RACING, REVEALING, ROLL, SETTING, move_number, move_who
from pyramid_rules.camel_up.track import CAMELS, GREY, RACERS, SPACES
from pyramid_rules.compat import const
from pyramid_rules.game import KIND_MASK

from ...drivers.lights import BLINK, CYAN, DIM, ORANGE, SAND, SEAT_COLOURS
from ...drivers.pixels import lowest_bit
from . import CARD_KEY, DIE_COLOURS, PARTNER_KEY, TILE_KEY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pyramid_rules.camel_up.rules import Rules

    from ...drivers.lights import Lights

_GROUND = const(6)  # the row on which camels stand


def hops(rules: "Rules") -> int:
    """How many hops the last move took: none unless it was a roll."""
    move = rules.last_move()
    return move_number(move) + abs(rules.nudge()) if move & KIND_MASK == ROLL else 0


def draw_race(rules: "Rules", lights: "Lights", cursor: int, hop: int) -> None:
    """`cursor` is a space to mark, or 0. `hop` is how far the moving unit has come, or -1 at rest."""
    move = rules.last_move()
    if move & KIND_MASK == ROLL:
        lights.pips(move_number(move), move_who(move) + 1)
    else:
        lights.pips(3, SAND | DIM)
    if rules.phase() == RACING:  # along the top, the dice that are still in the pyramid
        out = rules.dice_out()
        for die in range(GREY + 1):
            if not out >> die & 1:
                lights.dot(2 * die, 0, DIE_COLOURS[die] | DIM)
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
    mover = rules.mover()
    end = rules.space(mover)
    finished = rules.phase() > RACING
    unit = rules.unit() if hop >= 0 or finished else 0
    nudge = rules.nudge()
    reached = end
    if hop >= 0:
        forward = 1 if mover < RACERS else -1
        reached = rules.origin() + hop * forward
        _draw_tile(lights, end - nudge * forward, nudge)  # a leg's end has taken it off
    reached = min(max(reached, 1), SPACES)
    size = below = 0
    for camel in range(CAMELS):
        if unit >> camel & 1:
            size += 1
        elif rules.space(camel) == reached:
            below += 1
    for camel in range(CAMELS):
        space = rules.space(camel)
        height = rules.height(camel)
        colour = camel + 1
        if unit >> camel & 1:
            space = reached
            height += below - rules.height(mover)
            colour |= BLINK if hop < 0 else 0
        elif space == end and nudge < 0:  # the unit is not beneath it yet
            height -= size
        lights.dot(space - 1, _GROUND - height, colour)


def draw_keys(rules: "Rules", lights: "Lights", entry: int, cursor: int) -> None:
    """Label the keys that would work, or those that finish the `entry` begun."""
    phase = rules.phase()
    seat = rules.turn()
    if entry == PARTNER_KEY:
        seats = rules.open_partners(seat)
        for other in range(rules.seats()):
            if seats >> other & 1:
                lights.label(other, SEAT_COLOURS[other])
    elif entry == TILE_KEY and rules.tile(cursor):
        lights.label(2, SAND)
    elif entry:
        lights.label(0, CYAN)
        lights.label(1, ORANGE)
    elif not rules.over():
        colours = (1 << (CAMELS if phase == SETTING else RACERS if phase == REVEALING else 0)) - 1
        if phase == RACING:
            lights.label(TILE_KEY, SAND | DIM)
            if seat >= 0:
                colours = rules.open_tickets()
                if rules.cards_left(seat):
                    lights.label(CARD_KEY, SAND | DIM)
                if rules.open_partners(seat):
                    lights.label(PARTNER_KEY, SAND | DIM)
        for camel in range(CAMELS):
            if colours >> camel & 1:
                lights.label(camel, camel + 1 | DIM)  # dim, so that no label is taken for a camel
