"""Bikepacking at the Dice level: two six-sided dice and nothing else (B3)."""

from pyramid_rules.bikepacking.rules import REAL_ROLL, move_of, seat_of, value_of
from pyramid_rules.compat import const

from ...ui.dice_screen import DiceScreen
from ...ui.keys import BACK
from ...ui.lights import CYAN, DIM, ORANGE, PIP_FACES, PIPS_PER_FACE, SAND

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...ui.game_screen import GameScreen
    from ...ui.legend import Legend
    from ...ui.lights import Lights
    from ...ui.text import Text

DICE_COLOURS = bytes((ORANGE, CYAN))
NOT_ASKED = const(-1)  # for a real die
_FACES = const(6)


def draw_dice(lights: "Lights", roll: int, first_colour: int, second_colour: int, turned: int) -> None:
    """Both dice on the matrix. One that is yet to be rolled or entered is blank.

    On the pyramid a die has its own colour and two faces, the second dim. They turn past every seat.
    """
    for die in range(2):
        spots = value_of(roll) if die else seat_of(roll)
        lights.die(9 * die, spots, second_colour if die else first_colour)
        if value_of(roll):
            face = 2 * die - turned
            lights.face(face % PIP_FACES, min(spots, PIPS_PER_FACE), DICE_COLOURS[die])
            lights.face((face + 1) % PIP_FACES, max(spots - PIPS_PER_FACE, 0), DICE_COLOURS[die] | DIM)


def squares(roll: int) -> int:
    return seat_of(roll) + value_of(roll)


def enter_die(screen: "GameScreen", first: int, key: int) -> int:
    """Take a key for a real die, `first` being 0 until there is one. Returns what `first` is now."""
    if key >= _FACES:
        if key == BACK:
            return NOT_ASKED
        screen.refuse(b"First enter the die, or cancel")
        return first
    if first <= 0:
        return key + 1
    screen.play(move_of(REAL_ROLL, first, key + 1))
    return NOT_ASKED


def ask_die(text: "Text", first: int) -> None:
    text.headline().put(b"Other die?" if first else b"First die?")
    if first:
        text.line(3).put(b"The first shows ").number(first)


def offer_faces(legend: "Legend") -> None:
    legend.group(0, _FACES - 1, b"its number")
    for key in range(_FACES):
        legend.offer(key, b"", SAND, key + 1)
    legend.offer(BACK, b"cancel")


class Home(DiceScreen):
    COLOURS = DICE_COLOURS

    def refresh(self) -> None:
        self._first = NOT_ASKED

    def cancels(self) -> bool:
        return self._first != NOT_ASKED

    def play(self, move: int, joined: bool = False) -> bool:
        self._keep_journal_short()
        self.refresh()
        return super().play(move, joined)

    def landed(self) -> None:
        super().landed()
        self.refresh()

    def press(self, key: int) -> None:
        if key < _FACES or self._first != NOT_ASKED:
            self._first = enter_die(self, self._first, key)
        else:
            super().press(key)

    def tell_undone(self, move: int, text: "Text") -> None:
        text.put(b"the roll of " if self.match.rules.is_roll(move) else b"real dice ")
        text.number(seat_of(move)).put(b" and ").number(value_of(move))

    def tick(self, now: int) -> bool:
        if self.match.count:
            self.turn_pips(now)
        return False

    def light(self, lights: "Lights") -> None:
        roll = self.match.rules.last_roll() if self._first == NOT_ASKED else move_of(0, self._first)
        draw_dice(lights, roll, ORANGE, CYAN, self.pips_turned)

    def draw(self, text: "Text", lights: "Lights") -> None:
        if self._first != NOT_ASKED:
            ask_die(text, self._first)
            return
        roll = self.match.rules.last_roll()
        if roll:
            text.headline().number(seat_of(roll)).put(b" + ").number(value_of(roll)).put(b" = ")
            text.number(squares(roll))
            text.line(3).put(b"Ride up to ").number(squares(roll)).put(b",")
            text.line(4).put(b"forward or back")
        else:
            text.headline().put(b"Bikepacking dice")
            text.line(3).put(b"Press the ").put(self.device.board.CAPSTONE)

    def offer(self, legend: "Legend") -> None:
        if self._first != NOT_ASKED:
            offer_faces(legend)
            return
        legend.group(0, _FACES - 1, b"enter real dice")
        for key in range(_FACES):
            legend.offer(key, b"real die", SAND | DIM, key + 1)
        super().offer(legend)
