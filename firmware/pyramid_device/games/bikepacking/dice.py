"""Bikepacking at the Dice level: two six-sided dice and nothing else (B3)."""

from pyramid_rules.bikepacking import seat_of, value_of

from ...drivers.lights import CYAN, DIM, ORANGE, SAND
from ...drivers.pins import PIPS_PER_FACE
from ...ui.dice_screen import DiceScreen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...drivers.lights import Lights
    from ...drivers.text import Text

DICE_COLOURS = bytes((ORANGE, CYAN))


def draw_dice(lights: "Lights", roll: int, first_colour: int, second_colour: int) -> None:
    """Both dice on the matrix, and each on two faces of the pyramid. With no roll yet, two blank dice."""
    if not roll:
        lights.pips(3, SAND | DIM)
    for die in range(2):
        spots = value_of(roll) if die else seat_of(roll)
        colour = second_colour if die else first_colour
        lights.die(9 * die, spots, colour)
        if roll:
            lights.face(2 * die, min(spots, PIPS_PER_FACE), colour)
            lights.face(2 * die + 1, max(spots - PIPS_PER_FACE, 0), colour)


def put_roll(text: "Text", roll: int) -> None:
    text.number(seat_of(roll)).put(b"+").number(value_of(roll)).put(b"=").number(squares(roll))


def squares(roll: int) -> int:
    return seat_of(roll) + value_of(roll)


class Home(DiceScreen):
    COLOURS = DICE_COLOURS

    def draw(self, text: "Text", lights: "Lights") -> None:
        roll = self.match.rules.last_roll()
        draw_dice(lights, roll, ORANGE, CYAN)
        if roll:
            put_roll(text.line(0).put(b"Rolled "), roll)
            text.line(2, 3).put(b"Ride up to ").number(squares(roll)).put(b" squares, forward or back")
        else:
            text.line(0).put(b"Bikepacking dice")
            text.line(1).put(b"Press the capstone")
        text.invert(0)
        text.line(7).put(b"Top: roll    OK: menu")
