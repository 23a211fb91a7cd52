"""Camel Up on the LEDs: the race on the matrix, the die on the pips, and what the keys do."""

from pyramid_rules.camel_track import CAMELS, GREY, MOVER, NUDGE, ORIGIN, PLACES, RACERS, SPACES, UNIT
from pyramid_rules.camel_up import LAST_MOVE, RACING, REVEALING, ROLL, SETTING, move_number, move_who
from pyramid_rules.compat import const
from pyramid_rules.game import KIND_MASK

from ..lights import BLINK, CYAN, DIM, ORANGE, SAND, SEAT_COLOURS, WHITE
from ..pixels import lowest_bit
from .camel_words import CARD_KEY, PARTNER_KEY, TILE_KEY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pyramid_rules.camel_up import Rules

    from ..lights import Lights
    from .camel_race import Panel

_GROUND = const(6)  # the row on which camels stand


def hops(rules: "Rules") -> int:
    """How many hops the last move took: none unless it was a roll."""
    move = rules.state[LAST_MOVE]
    return move_number(move) + abs(rules.state[NUDGE]) if move & KIND_MASK == ROLL else 0


def draw_race(panel: "Panel", lights: "Lights") -> None:
    rules = panel.rules
    move = rules.state[LAST_MOVE]
    if move & KIND_MASK == ROLL:
        lights.pips(move_number(move), move_who(move) + 1)
    else:
        lights.pips(3, SAND | DIM)
    if rules.phase() == RACING:  # along the top, the dice that are still in the pyramid
        out = rules.dice_out()
        for die in range(GREY + 1):
            if not out >> die & 1:
                lights.dot(2 * die, 0, (WHITE if die == GREY else die + 1) | DIM)
    tiles = rules.tile_spaces()
    while tiles:
        space = lowest_bit(tiles)
        tiles ^= 1 << space
        _draw_tile(lights, space, rules.tile(space))
    if panel.repeats:
        lights.box(panel.cursor - 1, 0, 1, _GROUND - 1, SAND | BLINK)
    _draw_camels(rules, lights, panel.hop)


def _draw_tile(lights: "Lights", space: int, tile: int) -> None:
    """A cheering tile stands taller than a booing one."""
    if tile:
        lights.dot(space - 1, _GROUND, (CYAN if tile > 0 else ORANGE) | DIM)
    if tile > 0:
        lights.dot(space - 1, _GROUND - 1, CYAN | DIM)


def _draw_camels(rules: "Rules", lights: "Lights", hop: int) -> None:
    """The moving unit rides above the space that it has reached. Past the line it blinks at the edge."""
    state = rules.state
    mover = state[MOVER]
    end = rules.space(mover)
    finished = rules.phase() > RACING
    unit = state[UNIT] if hop >= 0 or finished else 0
    reached = end
    if hop >= 0:
        forward = 1 if mover < RACERS else -1
        reached = state[ORIGIN] + hop * forward
        _draw_tile(lights, end - state[NUDGE] * forward, state[NUDGE])  # a leg's end has taken it off
    reached = min(max(reached, 1), SPACES)
    size = below = 0
    for camel in range(CAMELS):
        if unit >> camel & 1:
            size += 1
        elif state[PLACES + camel] >> 3 == reached:
            below += 1
    for camel in range(CAMELS):
        space = state[PLACES + camel] >> 3
        height = state[PLACES + camel] & 7
        colour = camel + 1
        if unit >> camel & 1:
            space = reached
            height += below - rules.height(mover)
            colour |= BLINK if hop < 0 else 0
        elif space == end and state[NUDGE] < 0:  # the unit is not beneath it yet
            height -= size
        lights.dot(space - 1, _GROUND - height, colour)


def draw_keys(panel: "Panel", lights: "Lights") -> None:
    rules = panel.rules
    phase = rules.phase()
    seat = rules.turn()
    if panel.entry == PARTNER_KEY:
        seats = rules.open_partners(seat)
        for other in range(rules.seats()):
            if seats >> other & 1:
                lights.label(other, SEAT_COLOURS[other])
    elif panel.entry == TILE_KEY and rules.tile(panel.cursor):
        lights.label(2, SAND)
    elif panel.entry:
        lights.label(0, CYAN)
        lights.label(1, ORANGE)
    elif not rules.over() and not panel.bots_turn():
        colours = 127 if phase == SETTING else 31 if phase == REVEALING else 0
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
