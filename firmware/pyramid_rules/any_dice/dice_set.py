"""The set of dice in use. Moves define it, so a journal holds its own set (A1, A2).

Like dice with plain numbers take one SET move. Any other set is first described: DESCRIBE, then a PART for
each of its parts, then a SET with no sides. docs/reference/journal.md has the bits.
"""

from ..compat import const
from ..game import KIND_BITS, NOT_A_MOVE, OK, Game
from .pool import dropped, kept_sum

MOST_DICE = const(8)
MOST_IN_BAG = const(16)
MOST_AT_ONCE = const(6)  # out of a bag of dice
MOST_ROLLS = const(99)  # as a turn's limit
MOST_SIDES = const(100)
MOST_MODIFIER = const(99)
LOWEST_VALUE = const(-99)
HIGHEST_VALUE = const(999)
MOST_RESULTS = const(256)  # in a bag
MOST_PARTS = const(200)
COLOURS = const(11)  # numbered from 1, as the lights number them
MOST_BARS = const(16)

# Verbs. Journals hold these numbers, so they never change.
SET = const(1)
DESCRIBE = const(2)
PART = const(3)

# Bags, 0 being none.
BAG_OF_RESULTS = const(1)  # every way in which the dice can fall, once each
BAG_OF_DICE = const(2)  # one die or a handful at a time, which is then rolled

# A part is a die, a face or three bytes of a text. It refers to others by their place, 0 being none.
COLOUR_SHIFT = const(8)
NUMBER_SHIFT = const(12)  # a die's sides, or a face's value
VALUE_BIAS = const(100)  # so that 0 stands for a face with no number
MORE_TEXT = const(0x1000000)

_SIDES_BITS = const(0x7F00)  # of a SET
_BAR_WIDTHS = const((1, 2, 5, 10, 20, 50, 100, 200, 500, 1000))

# Refusals, from game.FIRST_REFUSAL.
BAD_SET = const(4)
BAG_TOO_BIG = const(BAD_SET + 1)

# Cells, from game.FIRST_CELL.
_SET = const(4)  # its move, or 0
_DESCRIBING = const(_SET + 1)  # its lowest bit; above that are the fields of the last DESCRIBE
_BAG_SIZE = const(_DESCRIBING + 1)
_LEAST = const(_BAG_SIZE + 1)  # the lowest total
_MOST = const(_LEAST + 1)
_BAR_WIDTH = const(_MOST + 1)  # 0 if no face has a number
_PART_COUNT = const(_BAR_WIDTH + 1)
_PARTS = const(_PART_COUNT + 1)


def set_move(count: int, sides: int, modifier: int = 0, keep: int = 0, lowest: int = 0, bag: int = 0) -> int:
    """`keep` is 0 for all."""
    fields = (
        count - 1 & 7 | sides << 3 | modifier + MOST_MODIFIER << 10 | keep << 18 | lowest << 21 | bag << 22
    )
    return SET | fields << KIND_BITS


def count_of(move: int) -> int:
    return (move >> KIND_BITS & 7) + 1


def sides_of(move: int) -> int:
    return move >> KIND_BITS + 3 & 127


def modifier_of(move: int) -> int:
    return (move >> KIND_BITS + 10 & 255) - MOST_MODIFIER


def keep_of(move: int) -> int:
    return move >> KIND_BITS + 18 & 7


def keeps_lowest(move: int) -> bool:
    return move >> KIND_BITS + 21 & 1 == 1


def bag_of(move: int) -> int:
    return move >> KIND_BITS + 22


class DiceSet(Game):
    """Dice count from 0 and faces from 1. A text goes by the place of its first part."""

    CELLS = _PARTS + MOST_PARTS

    def __init__(self) -> None:
        super().__init__()
        self._values = [0] * MOST_DICE  # room to work in

    def chosen(self) -> int:
        """The SET move of the set in use, or 0."""
        return self.state[_SET]

    def describing(self) -> bool:
        return self.state[_DESCRIBING] & 1 == 1

    def described(self) -> bool:
        return self.state[_SET] != 0 and not self.state[_SET] & _SIDES_BITS

    def part_count(self) -> int:
        """The last description outlasts a change to plain dice, since it begins with the game's title."""
        return self.state[_PART_COUNT]

    def part(self, at: int) -> int:
        return self.state[_PARTS + at]

    def count(self) -> int:
        return count_of(self.state[_SET]) + (self._fields() >> 10) * MOST_DICE if self.state[_SET] else 0

    def most_rolls(self) -> int:
        """In a turn, or 0 for no limit."""
        return self._fields() & 127

    def handful(self) -> int:
        """How many dice the bag gives at once. It is 0 for a bag of up to eight that gives one."""
        return self._fields() >> 7 & 7

    def _fields(self) -> int:
        return 0 if self.state[_SET] & _SIDES_BITS else self.state[_DESCRIBING] >> 1

    def counted(self) -> bool:
        """Whether a throw is told by how many dice show each face, and not by a total (A3)."""
        move = self.state[_SET]
        if (
            self.handful()
            or self.count() < 2
            or self.bag() == BAG_OF_DICE
            or modifier_of(move)
            or keep_of(move)
        ):
            return self.handful() > 0
        for die in range(self.count()):
            bare = False
            for face in range(1, self.sides(die) + 1 if self.has_own_faces(die) else 0):
                if not self.has_value(die, face):
                    bare = True
                elif self.word(die, face):
                    return False
            if not bare:
                return False
        return True

    def bag(self) -> int:
        return bag_of(self.state[_SET])

    def bag_size(self) -> int:
        return self.state[_BAG_SIZE]

    def sides(self, die: int) -> int:
        return sides_of(self.state[_SET]) or self._die(die) >> NUMBER_SHIFT

    def die_name(self, die: int) -> int:
        if sides_of(self.state[_SET]):
            return 0
        return self.state[_PARTS + self.state[_PART_COUNT] - 2 * die - 2]

    def die_colour(self, die: int) -> int:
        return self._die(die) >> COLOUR_SHIFT & 15

    def has_own_faces(self, die: int) -> bool:
        return self._die(die) & 255 != 0

    def has_value(self, die: int, face: int) -> bool:
        return self._face(die, face) >> NUMBER_SHIFT != 0

    def value(self, die: int, face: int) -> int:
        biased = self._face(die, face) >> NUMBER_SHIFT
        return biased - VALUE_BIAS if biased else 0

    def face_colour(self, die: int, face: int) -> int:
        return self._face(die, face) >> COLOUR_SHIFT & 15

    def word(self, die: int, face: int) -> int:
        return self._face(die, face) & 255

    def look(self, die: int, face: int) -> int:
        """A number that like faces share, whichever dice have them."""
        return self._face(die, face)

    def first_alike(self, die: int, face: int) -> int:
        """Nobody can tell a die's like faces apart, so moves name the first of them."""
        if self.has_own_faces(die):
            part = self._face(die, face)
            start = _PARTS + (self._die(die) & 255) - 1
            for earlier in range(1, face):
                if self.state[start + earlier] == part:
                    return earlier
        return face

    def read_text(self, at: int, room: bytearray, most: int) -> int:
        """Copy out up to `most` bytes of a text. Returns its length."""
        length = 0
        part = MORE_TEXT
        while part & MORE_TEXT and at < self.state[_PART_COUNT]:
            part = self.state[_PARTS + at]
            at += 1
            letters = part & MORE_TEXT - 1
            while letters:
                if length == most:
                    return most
                room[length] = letters & 255
                letters >>= 8
                length += 1
        return length

    def total_of(self, faces: list[int], first: int = 0) -> int:
        """What the faces from `faces[first]` on come to. A die with face 0 adds nothing."""
        move = self.state[_SET]
        self._take_values(faces, first)
        return self._total(move)

    def dropped_of(self, faces: list[int], first: int = 0) -> int:
        """A bit for each die that the total leaves out."""
        move = self.state[_SET]
        if not keep_of(move):
            return 0
        self._take_values(faces, first)
        return dropped(self._values, count_of(move), keep_of(move), keeps_lowest(move))

    def least(self) -> int:
        return self.state[_LEAST]

    def most(self) -> int:
        return self.state[_MOST]

    def bar_width(self) -> int:
        """How many totals share a bar of the chart, or 0 if the set has no numbers."""
        return self.state[_BAR_WIDTH]

    def bars(self) -> int:
        return self.bar_of(self.state[_MOST]) + 1 if self.state[_BAR_WIDTH] else 0

    def bar_of(self, total: int) -> int:
        return (total - self.state[_LEAST]) // self.state[_BAR_WIDTH]

    def _die(self, die: int) -> int:
        """Each die has two parts, which run backward from the description's end."""
        state = self.state
        return 0 if state[_SET] & _SIDES_BITS else state[_PARTS + state[_PART_COUNT] - 2 * die - 1]

    def _face(self, die: int, face: int) -> int:
        """Without calling `_die`, since drawing a roll asks this dozens of times."""
        state = self.state
        first = 0 if state[_SET] & _SIDES_BITS else state[_PARTS + state[_PART_COUNT] - 2 * die - 1] & 255
        return state[_PARTS + first + face - 1] if first else face + VALUE_BIAS << NUMBER_SHIFT

    def _take_values(self, faces: list[int], first: int) -> None:
        plain = sides_of(self.state[_SET])
        for die in range(self.count()):
            face = faces[first + die]
            self._values[die] = face if plain or not face else self.value(die, face)

    def _total(self, move: int) -> int:
        count = count_of(move)
        return kept_sum(self._values, count, keep_of(move) or count, keeps_lowest(move)) + modifier_of(move)

    def _describe(self, verb: int, part: int) -> int:
        state = self.state
        if verb == DESCRIBE:
            if part >> 11 or part & 127 > MOST_ROLLS or part >> 7 & 7 > MOST_AT_ONCE:
                return NOT_A_MOVE
            state[_SET] = state[_PART_COUNT] = state[_BAG_SIZE] = state[_BAR_WIDTH] = 0
            state[_DESCRIBING] = part << 1 | 1
        elif self.describing() and state[_PART_COUNT] < MOST_PARTS:
            state[_PARTS + state[_PART_COUNT]] = part
            state[_PART_COUNT] += 1
        else:
            return BAD_SET
        return OK

    def _choose(self, move: int) -> int:
        """A SET with no sides and no new description begins the described set afresh."""
        state = self.state
        fields = 0 if sides_of(move) else state[_DESCRIBING] >> 1
        count = count_of(move) + (fields >> 10) * MOST_DICE
        bag = bag_of(move)
        handful = fields >> 7 & 7
        if fields >> 7 and (
            bag != BAG_OF_DICE or modifier_of(move) or not (count <= MOST_DICE) < handful <= count
        ):
            return BAD_SET
        if bag > BAG_OF_DICE or modifier_of(move) > MOST_MODIFIER or keep_of(move) >= count:
            return BAD_SET
        if keeps_lowest(move) and not keep_of(move) or bag == BAG_OF_DICE and (count < 2 or keep_of(move)):
            return BAD_SET
        if self.describing() if sides_of(move) else 2 * count >= state[_PART_COUNT]:
            return BAD_SET
        before = state[_SET]
        state[_SET] = move  # since the questions below are about the set in use
        results = 1
        for die in range(count):
            if not self._is_sound(die):
                state[_SET] = before
                return BAD_SET
            results = min(results * self.sides(die), MOST_RESULTS + 1)
        if bag == BAG_OF_RESULTS and results > MOST_RESULTS:
            state[_SET] = before
            return BAG_TOO_BIG
        state[_DESCRIBING] &= ~1
        state[_BAG_SIZE] = results if bag == BAG_OF_RESULTS else count if bag else 0
        self._lay_out_chart(move)
        return OK

    def _is_sound(self, die: int) -> bool:
        parts = self.state[_PART_COUNT]
        sides = self.sides(die)
        if not 2 <= sides <= MOST_SIDES or self.die_colour(die) > COLOURS or self.die_name(die) > parts:
            return False
        if self.has_own_faces(die):
            if (self._die(die) & 255) + sides > parts:
                return False
            for face in range(1, sides + 1):
                if self.value(die, face) > HIGHEST_VALUE or self.face_colour(die, face) > COLOURS:
                    return False
        return True

    def _lay_out_chart(self, move: int) -> None:
        state = self.state
        state[_BAR_WIDTH] = 0
        if self.handful():
            return
        least = state[_LEAST] = self._extreme(move, -1)
        most = state[_MOST] = self._extreme(move, 1)
        if state[_BAR_WIDTH]:
            for width in _BAR_WIDTHS:
                state[_BAR_WIDTH] = width
                if (most - least) // width < MOST_BARS:
                    break

    def _extreme(self, move: int, sign: int) -> int:
        """The highest total, or the lowest for a sign of -1. Any number on a face gives the bars a width."""
        best = -HIGHEST_VALUE
        for die in range(count_of(move)):
            sides = self.sides(die)
            if self.has_own_faces(die):
                extreme = -HIGHEST_VALUE
                for face in range(1, sides + 1):
                    extreme = max(extreme, sign * self.value(die, face))
                    self.state[_BAR_WIDTH] |= self.has_value(die, face)
            else:
                extreme = max(sign, sign * sides)
                self.state[_BAR_WIDTH] = 1
            self._values[die] = sign * extreme
            best = max(best, extreme)
        return sign * best + modifier_of(move) if bag_of(move) == BAG_OF_DICE else self._total(move)
