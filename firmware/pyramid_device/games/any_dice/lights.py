"""A roll on the matrix and on the pips."""

from pyramid_rules.any_dice.dice_set import BAG_OF_DICE
from pyramid_rules.compat import const

from ...ui.lights import (
    BLINK,
    CYAN,
    DIM,
    LIME,
    MATRIX_WIDTH,
    ORANGE,
    PINK,
    PIP_COUNT,
    PIP_FACES,
    PIPS_PER_FACE,
    SAND,
)
from .words import width_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pyramid_rules.any_dice import Rules

    from ...ui.lights import Lights

DICE_COLOURS = bytes((ORANGE, CYAN, PINK, LIME))  # of dice that have none of their own
_MINUS = const(45)
_MOST_NARROW = const(4)


def colour_of(rules: "Rules", die: int, face: int) -> int:
    return rules.face_colour(die, face) or rules.die_colour(die)


def draw_number(lights: "Lights", number: int, colour: int) -> None:
    """In the widest digits that fit."""
    width = width_of(number)
    step = 6 if width < 3 else 4
    x = (MATRIX_WIDTH + 1 - width * step) // 2 + (width - 1) * step
    left = abs(number)
    for place in range(width if width <= _MOST_NARROW else 0):
        code = _MINUS if number < 0 and place == width - 1 else 48 + left % 10
        if width < 3:
            lights.glyph(x, code, colour)
        else:
            lights.letter(x, code, colour)
        left //= 10
        x -= step


def draw_blocks(lights: "Lights", rules: "Rules", first: int, count: int) -> None:
    """For dice with no total: a block for each, in its colour."""
    step = MATRIX_WIDTH // count
    left = (MATRIX_WIDTH + 1 - step * count) // 2
    for at in range(count):
        die = rules.die_at(first + at)
        colour = colour_of(rules, die, rules.face(die)) or SAND | DIM
        lights.box(left + at * step, 1, step - 1, 5, colour)


def _pips_of(rules: "Rules", die: int, face: int) -> int:
    """A colour alone takes a whole side of the pyramid. Too many stands for a face that pips cannot show."""
    if not rules.has_value(die, face):
        return PIPS_PER_FACE if rules.face_colour(die, face) else PIP_COUNT + 1
    value = rules.value(die, face)
    return value if value > 0 else PIP_COUNT + 1


def _most_pips(rules: "Rules", die: int) -> int:
    if not rules.has_own_faces(die):
        return rules.sides(die)
    most = 0
    for face in range(1, rules.sides(die) + 1):
        most = max(most, _pips_of(rules, die, face))
        if most > PIP_COUNT:
            break
    return most


def sides_needed(rules: "Rules") -> int:
    """How many of the pyramid's sides the set's largest roll takes, or 0 if the pips cannot show it."""
    needed = 0
    for die in range(0 if rules.handful() else rules.count()):
        sides = (_most_pips(rules, die) + PIPS_PER_FACE - 1) // PIPS_PER_FACE
        needed = max(needed, sides) if rules.bag() == BAG_OF_DICE else needed + sides
        if needed > PIP_FACES:
            return 0
    return needed


def _draw_die(lights: "Lights", side: int, pips: int, colour: int) -> int:
    """A die runs over as many sides as it needs, the later ones dim. Returns the next free side."""
    while pips > 0:
        lights.face(side % PIP_FACES, min(pips, PIPS_PER_FACE), colour)
        pips -= PIPS_PER_FACE
        colour |= DIM
        side += 1
    return side


def draw_pips(lights: "Lights", rules: "Rules", needed: int, turned: int) -> None:
    """The dice turn past every seat, unless one side is enough and all can show the same."""
    one_die = rules.bag() == BAG_OF_DICE
    first = rules.drawn_die()
    side = -turned
    for die in range(first, first + 1 if one_die else rules.count()):
        face = rules.face(die)
        colour = colour_of(rules, die, face) or DICE_COLOURS[die % PIP_FACES]
        if needed == 1:
            lights.pips(_pips_of(rules, die, face), colour)
        elif not rules.dropped() >> die & 1:
            side = _draw_die(lights, side, _pips_of(rules, die, face), colour)


def draw_waiting_pips(lights: "Lights", rules: "Rules") -> None:
    """Before the roll the pips tell the set: each die's last face, dim, and blinking if it is in a bag."""
    side = 0
    for die in range(min(rules.count(), PIP_FACES)):
        face = rules.sides(die)
        colour = (colour_of(rules, die, face) or DICE_COLOURS[die]) | DIM | (BLINK if rules.bag() else 0)
        side = _draw_die(lights, side, _pips_of(rules, die, face), colour)
