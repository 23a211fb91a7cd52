"""Rolling, holding and drawing the set's dice, and keeping score (A3 to A9).

A throw of many dice does not fit one move, so it takes several, each with the next few dice.
"""

from ..compat import const
from ..game import GAME_OVER, KIND_BITS, KIND_MASK, NOT_A_MOVE, OK, SEATS, TURN
from .dice_set import (
    BAG_OF_DICE,
    MOST_BARS,
    MOST_DICE,
    MOST_IN_BAG,
    MOST_SIDES,
    PART,
    SET,
    DiceSet,
    modifier_of,
    set_move,
)
from .pool import throw

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..dice import Dice

MOST_SEATS = const(8)  # at a pyramid. A logged result has up to 20, and then no dice
MOST_POINTS = const(99999)  # in a score, up or down
MOST_COUNTED = const(99999)  # rolls in a turn, or in a bar

# Verbs, after those of dice_set. Each has a place (5 bits: a die, a seat or a bar) and then a number.
ROLL = const(4)  # from the die at the place, a digit for each in base sides + 1; a held die's is 0
DRAW = const(5)  # a result's index; or the die at the place, and its face
HOLD = const(6)  # a bit for each die that is now held
REFILL = const(7)
NEXT = const(8)  # the turn ends
SCORE = const(9)  # the turn ends with these points
ADD = const(10)  # points for any seat
FIX_SCORE = const(11)
FIX_TURN = const(12)
END = const(13)
CARRY = const(14)  # a bar's count from the journal before; the place after the bars has the turn's rolls
WIN = const(15)  # the game ends, with a bit for each seat that won

_NUMBER_SHIFT = const(10)
_NUMBERS = const(0x100000)
_OUT_BITS = const(16)
_LOWEST_WINS = const(0)  # the house rule's place in the catalog

# Refusals, after those of dice_set.
NO_SET = const(6)
UNFINISHED = const(NO_SET + 1)
WRONG_DICE = const(UNFINISHED + 1)
NOT_IN_BAG = const(WRONG_DICE + 1)
NOTHING_TO_HOLD = const(NOT_IN_BAG + 1)
BAG_IS_FULL = const(NOTHING_TO_HOLD + 1)
TOO_MANY_POINTS = const(BAG_IS_FULL + 1)
NO_ROLLS_LEFT = const(TOO_MANY_POINTS + 1)

# Cells, from DiceSet.CELLS.
_LAST_MOVE = const(211)
_LAST_MOVER = const(_LAST_MOVE + 1)
_OVER = const(_LAST_MOVER + 1)  # 1 if the scores decide, or else 2 more than the winners' bits
_SCORES = const(_OVER + 1)
_NEXT_DIE = const(_SCORES + MOST_SEATS)  # of a throw that is under way. A new set clears all from here on
_HELD = const(_NEXT_DIE + 1)
_ROLLS = const(_HELD + 1)  # in this turn
_TALLY = const(_ROLLS + 1)
_FACES = const(_TALLY + 16)  # after MOST_BARS
_TOTAL = const(_FACES + 8)  # after MOST_DICE
_DROPPED = const(_TOTAL + 1)
_DRAWN = const(_DROPPED + 1)  # how many are out of the bag
_DRAWN_DIE = const(_DRAWN + 1)
_OUT = const(_DRAWN_DIE + 1)  # a bit for each
_CELLS = const(_OUT + 256 // _OUT_BITS)  # for MOST_RESULTS
# A bag of dice needs one cell of _OUT, and has these in the others.
_HAND = const(_OUT + 1)  # four bits for the die at each place of a handful
_MORE_FACES = const(_HAND + 1)  # of the dice past MOST_DICE


def move_of(verb: int, place: int = 0, number: int = 0) -> int:
    return verb | place << KIND_BITS | number << _NUMBER_SHIFT


def points_move(verb: int, seat: int, points: int) -> int:
    return move_of(verb, seat, points + MOST_POINTS)


def place_of(move: int) -> int:
    return move >> KIND_BITS & 31


def number_of(move: int) -> int:
    return move >> _NUMBER_SHIFT


def points_of(move: int) -> int:
    return (move >> _NUMBER_SHIFT) - MOST_POINTS


def _score_cell(seat: int) -> int:
    """The state cannot grow, since journals hold its length. A game with no dice needs no chart."""
    return _SCORES + seat if seat < MOST_SEATS else _TALLY + seat - MOST_SEATS


def _face_cell(die: int) -> int:
    return _FACES + die if die < MOST_DICE else _MORE_FACES + die - MOST_DICE


class Rules(DiceSet):
    CELLS = _CELLS
    MOST_LEGAL = MOST_IN_BAG * MOST_SIDES + 4

    def last_move(self) -> int:
        return self.state[_LAST_MOVE]

    def last_mover(self) -> int:
        """The seat whose turn it was at the last move."""
        return self.state[_LAST_MOVER]

    def settled(self) -> bool:
        """False between the moves of one throw, or of one set."""
        return not (self.state[_NEXT_DIE] or self.describing())

    def face(self, die: int) -> int:
        """What a die shows, or 0 before its roll and while it is in the bag."""
        return self.state[_face_cell(die)]

    def places(self) -> int:
        """How many dice lie on the table. Holds go by these places."""
        return self.handful() or self.count()

    def die_at(self, place: int) -> int:
        return self.state[_HAND] >> 4 * place & 15 if self.handful() else place

    def showing(self) -> bool:
        return self.state[_face_cell(self.state[_DRAWN_DIE])] != 0 and not self.state[_NEXT_DIE]

    def held(self) -> int:
        return self.state[_HELD]

    def staying(self) -> int:
        """The dice that the next roll leaves alone. With all held, all roll again (A4)."""
        held = self.state[_HELD]
        return 0 if held == (1 << self.count()) - 1 else held

    def can_hold(self) -> bool:
        several = (self.handful() if self.bag() else self.count()) > 1
        return self.state[_ROLLS] > 0 and several and self.showing() and not self.out_of_rolls()

    def out_of_rolls(self) -> bool:
        return 0 < self.most_rolls() <= self.state[_ROLLS]

    def rolls(self) -> int:
        return self.state[_ROLLS]

    def total(self) -> int:
        return self.state[_TOTAL]

    def dropped(self) -> int:
        """A bit for each die that the total leaves out."""
        return self.state[_DROPPED]

    def drawn(self) -> int:
        return self.state[_DRAWN]

    def drawn_die(self) -> int:
        """The last out of a bag of dice."""
        return self.state[_DRAWN_DIE]

    def tally(self, bar: int) -> int:
        return self.state[_TALLY + bar]

    def over(self) -> bool:
        return self.state[_OVER] != 0

    def score(self, seat: int) -> int:
        return self.state[_score_cell(seat)]

    def named_winners(self) -> bool:
        return self.state[_OVER] > 1

    def won(self, seat: int) -> bool:
        if self.named_winners():
            return self.state[_OVER] - 2 >> seat & 1 == 1
        return self.over() and self.score(seat) == self.best_score()

    def scored(self) -> bool:
        """False for a game that ended with its winners named and no points on the sheet."""
        for seat in range(self.state[SEATS]):
            if self.score(seat):
                return True
        return not self.named_winners()

    def lowest_wins(self) -> bool:
        return self.house_rule(_LOWEST_WINS) != 0

    def best_score(self) -> int:
        best = self.score(0)
        for seat in range(1, self.state[SEATS]):
            best = min(best, self.score(seat)) if self.lowest_wins() else max(best, self.score(seat))
        return best

    def at_rest(self) -> bool:
        """Whether the set, the counts and the last throw say all that there is to say."""
        state = self.state
        first_out = state[_DRAWN] <= max(self.handful(), 1)
        return self.is_roll(state[_LAST_MOVE]) and self.settled() and not state[_HELD] and first_out

    def is_roll(self, move: int) -> bool:
        return ROLL <= move & KIND_MASK <= DRAW

    def roll(self, dice: "Dice", undone: int = -1) -> int:
        """The next move of a throw. A die that had a face in the move `undone` gets that again (A7)."""
        if self.bag():
            return self._draw(dice)
        first = self.state[_NEXT_DIE]
        staying = self.staying()
        earlier = number_of(undone) if undone & KIND_MASK == ROLL and place_of(undone) == first else 0
        number = 0
        scale = 1
        for die in range(first, self.end_of_roll(first)):
            base = self.sides(die) + 1
            if not staying >> die & 1:
                number += scale * self.first_alike(die, earlier // scale % base or throw(dice, base - 1))
            scale *= base
        return move_of(ROLL, first, number)

    def end_of_roll(self, first: int) -> int:
        """The die after those of a ROLL that begins at `first`."""
        scale = 1
        for die in range(first, self.count()):
            scale *= self.sides(die) + 1
            if scale > _NUMBERS:
                return die
        return self.count()

    def face_in(self, move: int, die: int) -> int:
        """The face that a ROLL or a DRAW gives a die, or 0."""
        first = place_of(move)
        number = number_of(move)
        if self.bag() == BAG_OF_DICE:
            return number if die == first else 0
        spare = 0 if self.bag() else 1
        if spare and not first <= die < self.end_of_roll(first):
            return 0
        for before in range(first, die):
            number //= self.sides(before) + spare
        return number % (self.sides(die) + spare) + 1 - spare

    def in_bag(self, index: int) -> bool:
        """Whether a die or a result could be drawn next. An empty bag refills first (A5)."""
        state = self.state
        if state[_HELD] >> state[_NEXT_DIE] & 1:  # a handful's held die is thrown again
            return index == self.die_at(state[_NEXT_DIE])
        if state[_DRAWN] == self.bag_size():
            return not self._in_hand(index)
        return not state[_OUT + index // _OUT_BITS] >> index % _OUT_BITS & 1

    def _in_hand(self, die: int) -> bool:
        """Whether it is already part of the handful that is being drawn."""
        for place in range(self.handful()):
            if self.die_at(place) == die and (place < self.state[_NEXT_DIE] or self.held() >> place & 1):
                return True
        return False

    def legal(self, moves: list[int]) -> int:
        """Of the countless sets, throws, holds and scores it lists a few; of a bag's draws, all."""
        count = 0
        if self.bag():
            for index in range(self.bag_size()):
                if self.bag() != BAG_OF_DICE:
                    count = self._list(moves, count, move_of(DRAW, 0, index))
                    continue
                for face in range(1, self.sides(index) + 1):
                    count = self._list(moves, count, move_of(DRAW, index, face))
        elif self.chosen():
            first = self.state[_NEXT_DIE]
            for face in range(self.sides(first)):
                number = 0
                scale = 1
                for die in range(first, self.end_of_roll(first)):
                    if not self.staying() >> die & 1:
                        number += scale * self.first_alike(die, (face + die) % self.sides(die) + 1)
                    scale *= self.sides(die) + 1
                if not count or move_of(ROLL, first, number) != moves[0]:
                    count = self._list(moves, count, move_of(ROLL, first, number))
        elif self.settled() and not self.over():
            for count in range(MOST_DICE):
                moves[count] = set_move(count + 1, 6)
            count = MOST_DICE
        count = self._list(moves, count, move_of(HOLD, 0, self.held() ^ 1))
        count = self._list(moves, count, REFILL)
        count = self._list(moves, count, NEXT)
        return self._list(moves, count, points_move(SCORE, 0, 1))

    def _list(self, moves: list[int], count: int, move: int) -> int:
        moves[count] = move
        return count if self._check(move) else count + 1

    def apply(self, move: int) -> int:
        state = self.state
        verb = move & KIND_MASK
        mover = state[TURN]
        refusal = self._check(move)
        if not refusal and verb <= PART:
            refusal = self._choose(move) if verb == SET else self._describe(verb, move >> KIND_BITS)
        if refusal:
            return refusal
        if verb < PART:
            self._clear(_NEXT_DIE, _CELLS)
        elif verb > PART:
            self._play(verb, move)
        state[_LAST_MOVE] = move
        state[_LAST_MOVER] = mover
        return OK

    def _clear(self, first: int, end: int) -> None:
        for cell in range(first, end):
            self.state[cell] = 0

    def _check(self, move: int) -> int:
        state = self.state
        verb = move & KIND_MASK
        place = place_of(move)
        number = number_of(move)
        if not (0 <= number < _NUMBERS and SET <= verb <= WIN):
            return NOT_A_MOVE
        if state[_OVER]:
            return GAME_OVER
        if state[_NEXT_DIE] and not self.is_roll(move) or self.describing() and verb > PART:
            return UNFINISHED
        if verb <= PART:
            return NOT_A_MOVE if state[SEATS] > MOST_SEATS else OK
        if verb <= DRAW:
            if not self.chosen():
                return NO_SET
            if (verb == DRAW) != (self.bag() != 0):
                return WRONG_DICE
            if self.out_of_rolls():
                return NO_ROLLS_LEFT
            return self._check_roll(place, number) if verb == ROLL else self._check_draw(place, number)
        if verb == CARRY:
            sound = (place < self.bars() or place == MOST_BARS) and number <= MOST_COUNTED
            return OK if sound and self.chosen() and not state[SEATS] else NOT_A_MOVE
        if verb >= SCORE:
            return self._check_score(verb, place, number)
        if place or number >> (self.places() if verb == HOLD else 0):
            return NOT_A_MOVE
        if verb == HOLD and not self.can_hold():
            return NO_ROLLS_LEFT if self.out_of_rolls() else NOTHING_TO_HOLD
        return BAG_IS_FULL if verb == REFILL and not state[_DRAWN] else OK

    def _check_roll(self, first: int, number: int) -> int:
        if first != self.state[_NEXT_DIE]:
            return WRONG_DICE
        staying = self.staying()
        for die in range(first, self.end_of_roll(first)):
            base = self.sides(die) + 1
            face = number % base
            number //= base
            if (face == 0) != (staying >> die & 1 == 1) or face and self.first_alike(die, face) != face:
                return WRONG_DICE
        return WRONG_DICE if number else OK

    def _check_draw(self, die: int, number: int) -> int:
        if self.bag() == BAG_OF_DICE:
            if die >= self.count() or not 0 < number <= self.sides(die):
                return WRONG_DICE
            if self.first_alike(die, number) != number:
                return WRONG_DICE
            return OK if self.in_bag(die) else NOT_IN_BAG
        if die or number >= self.bag_size() or self._first_result_alike(number) != number:
            return WRONG_DICE
        return OK if self._still_in_bag(number) >= 0 else NOT_IN_BAG

    def _check_score(self, verb: int, seat: int, number: int) -> int:
        state = self.state
        if seat and (verb == SCORE or verb >= END) or seat >= state[SEATS]:
            return NOT_A_MOVE
        if verb >= FIX_TURN:
            return NOT_A_MOVE if number >> (state[SEATS] if verb == WIN else 0) else OK
        before = 0 if verb == FIX_SCORE else self.score(state[TURN] if verb == SCORE else seat)
        if number > 2 * MOST_POINTS or abs(before + number - MOST_POINTS) > MOST_POINTS:
            return TOO_MANY_POINTS
        return OK

    def _play(self, verb: int, move: int) -> None:
        state = self.state
        place = place_of(move)
        if verb == ROLL:
            self._land(place, number_of(move))
        elif verb == DRAW:
            self._take_out(move)
        elif verb == HOLD:
            state[_HELD] = number_of(move)
        elif verb == REFILL:
            state[_HELD] = 0
            self._clear(_FACES, _CELLS)
        elif verb == CARRY:
            state[_ROLLS if place == MOST_BARS else _TALLY + place] = number_of(move)
        elif verb == ADD:
            state[_score_cell(place)] += points_of(move)
        elif verb == FIX_SCORE:
            state[_score_cell(place)] = points_of(move)
        elif verb >= END:
            state[_OVER] = 1 if verb == END else 2 + number_of(move)
        else:
            state[_HELD] = state[_ROLLS] = 0
            if self.handful() > 1:
                self._clear(_FACES, _CELLS)
            if verb == SCORE:
                state[_score_cell(state[TURN])] += points_of(move)
            state[TURN] = place if verb == FIX_TURN else (state[TURN] + 1) % max(state[SEATS], 1)

    def _land(self, first: int, number: int) -> None:
        state = self.state
        end = self.end_of_roll(first)
        state[_HELD] = self.staying()
        for die in range(first, end):
            base = self.sides(die) + 1
            state[_FACES + die] = number % base or state[_FACES + die]
            number //= base
        state[_NEXT_DIE] = end % self.count()
        if not state[_NEXT_DIE]:
            self._count_throw()

    def _count_throw(self) -> None:
        """The chart counts only throws of every die, since those are what it expects (A6)."""
        state = self.state
        if self.bag() == BAG_OF_DICE:
            die = state[_DRAWN_DIE]
            state[_TOTAL] = self.value(die, self.face(die)) + modifier_of(self.chosen())
        else:
            state[_TOTAL] = self.total_of(state, _FACES)
            state[_DROPPED] = self.dropped_of(state, _FACES)
        state[_ROLLS] = min(state[_ROLLS] + 1, MOST_COUNTED)
        if self.bar_width() and not state[_HELD]:
            cell = _TALLY + self.bar_of(self.total())
            state[cell] = min(state[cell] + 1, MOST_COUNTED)

    def _draw(self, dice: "Dice") -> int:
        size = self.bag_size()
        left = size - self.state[_DRAWN] % size
        if self.handful():
            left = 0
            for die in range(size):
                left += self.in_bag(die)
        skip = dice.below(left)
        index = -1
        while skip >= 0:
            index += 1
            skip -= self.in_bag(index)
        if self.bag() == BAG_OF_DICE:
            return move_of(DRAW, index, self.first_alike(index, throw(dice, self.sides(index))))
        return move_of(DRAW, 0, self._first_result_alike(index))

    def _first_result_alike(self, index: int) -> int:
        first = 0
        scale = 1
        for die in range(self.count()):
            sides = self.sides(die)
            first += scale * (self.first_alike(die, index // scale % sides + 1) - 1)
            scale *= sides
        return first

    def _still_in_bag(self, first: int) -> int:
        """A result in the bag that looks like this one, or -1."""
        for index in range(first, self.bag_size()):
            if self.in_bag(index) and self._first_result_alike(index) == first:
                return index
        return -1

    def _take_out(self, move: int) -> None:
        state = self.state
        if self.handful():
            self._take_into_hand(place_of(move), number_of(move))
            return
        if state[_DRAWN] == self.bag_size():
            self._clear(_FACES, _CELLS)
        if self.bag() == BAG_OF_DICE:
            index = state[_DRAWN_DIE] = place_of(move)
            state[_FACES + index] = number_of(move)
        else:
            index = self._still_in_bag(number_of(move))
            for die in range(self.count()):
                state[_FACES + die] = self.face_in(move, die)
        state[_OUT + index // _OUT_BITS] |= 1 << index % _OUT_BITS
        state[_DRAWN] += 1
        self._count_throw()

    def _take_into_hand(self, die: int, face: int) -> None:
        state = self.state
        place = state[_NEXT_DIE]
        if not state[_HELD] >> place & 1:
            for other in range(self.count() if state[_DRAWN] == self.count() else 0):
                if not self._in_hand(other):
                    state[_OUT] ^= 1 << other
                    state[_face_cell(other)] = 0
                    state[_DRAWN] -= 1
            state[_OUT] |= 1 << die
            state[_DRAWN] += 1
            state[_HAND] ^= (self.die_at(place) ^ die) << 4 * place
        state[_face_cell(die)] = face
        state[_DRAWN_DIE] = die
        state[_NEXT_DIE] = (place + 1) % self.handful()
        if not state[_NEXT_DIE]:
            state[_HELD] = 0
            state[_ROLLS] = min(state[_ROLLS] + 1, MOST_COUNTED)
