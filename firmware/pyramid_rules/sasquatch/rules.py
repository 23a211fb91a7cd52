"""Camping with Sasquatch: who takes a slapped pile (S6 to S8), and the score sheet (S11 to S13).

A race is RACE, a SLAP for each player who slapped, in order, and TAKE. Slaps with the same time were a
tie, and their order was drawn by lot. The sheet is OUT or END, then each player's SETS and HAND.
Cards and turns are not known here. A move is its verb, then a seat (3 bits) and a number.
"""

from ..compat import const
from ..game import GAME_OVER, KIND_BITS, KIND_MASK, NOBODY, NOT_A_MOVE, OK, SEATS, Game

MOST_SEATS = const(8)
SET_SIZE = const(3)
OUT_POINTS = const(5)
MOST_COUNTED = const(255)
TICK_US = const(10)  # the unit of a slap's time
LATEST_SLAP = const(0x3FFFFF)
UNTIMED = const(-1)
UNCOUNTED = const(-1)

# Verbs. Journals hold these numbers, so they never change.
RACE = const(1)  # the seat slapped its Sasquatch down, or with two players drew it
SLAP = const(2)  # the number is the time since the race opened, or 0 if nobody timed it
TAKE = const(3)
OUT = const(4)
END = const(5)  # the deck ran out, and nobody is out (S12)
SETS = const(6)  # the number is a `tally` of sets collected
HAND = const(7)  # the number is a `tally` of cards in hand
FIX = const(8)  # added to any verb but RACE. With SLAP the number is the seat's place, or 0 for no slap

# Refusals, from game.FIRST_REFUSAL.
RACE_IS_OPEN = const(4)
NO_RACE = const(RACE_IS_OPEN + 1)
OWN_SASQUATCH = const(NO_RACE + 1)
SLAPPED_TWICE = const(OWN_SASQUATCH + 1)
OUT_OF_ORDER = const(SLAPPED_TWICE + 1)
WRONG_TAKER = const(OUT_OF_ORDER + 1)
PLAY_HAS_ENDED = const(WRONG_TAKER + 1)
STILL_PLAYING = const(PLAY_HAS_ENDED + 1)
ALREADY_COUNTED = const(STILL_PLAYING + 1)
TOO_MANY_SASQUATCHES = const(ALREADY_COUNTED + 1)
OUT_WITH_CARDS = const(TOO_MANY_SASQUATCHES + 1)
NO_SUCH_PLACE = const(OUT_WITH_CARDS + 1)

# Phases.
PLAYING = const(0)
RACING = const(1)
COUNTING = const(2)

# Cells, from game.FIRST_CELL.
_PHASE = const(4)
_LAST_MOVE = const(_PHASE + 1)
_RACES = const(_LAST_MOVE + 1)
_OPENER = const(_RACES + 1)
_TAKER = const(_OPENER + 1)
_SLAPS = const(_TAKER + 1)
_ORDER = const(_SLAPS + 1)  # by place in the latest race: the seat
_TIMES = const(_ORDER + MOST_SEATS)  # by seat
_WENT_OUT = const(_TIMES + MOST_SEATS)
_SHEET = const(_WENT_OUT + 1)  # by seat: the tallies for SETS and HAND, or UNCOUNTED


def move_of(verb: int, seat: int = 0, number: int = 0) -> int:
    return verb | (seat | number << 3) << KIND_BITS


def seat_of(move: int) -> int:
    return move >> KIND_BITS & 7


def number_of(move: int) -> int:
    return move >> KIND_BITS + 3


def tally(count: int, sasquatches: int) -> int:
    """Sets or cards, and how many Sasquatches are among them, as one number."""
    return count | sasquatches << 8


def count_of(counted: int) -> int:
    return counted & MOST_COUNTED


def sasquatches_of(counted: int) -> int:
    return counted >> 8


def points(verb: int, counted: int) -> int:
    """S13: a card counts one and a Sasquatch one more, for a player in SETS and against in HAND."""
    if verb == SETS:
        return SET_SIZE * count_of(counted) + sasquatches_of(counted)
    return -count_of(counted) - sasquatches_of(counted)


class Rules(Game):
    CELLS = _SHEET + 2 * MOST_SEATS
    MOST_LEGAL = 2 * MOST_SEATS + 2

    def start(self, level: int, seats: int, options: int) -> int:
        super().start(level, seats, options)
        self.state[_WENT_OUT] = NOBODY
        for cell in range(_SHEET, _SHEET + 2 * seats):
            self.state[cell] = UNCOUNTED
        return OK

    def turn(self) -> int:
        return NOBODY

    def phase(self) -> int:
        return self.state[_PHASE]

    def race_count(self) -> int:
        return self.state[_RACES]

    def opener(self) -> int:
        """Whose Sasquatch began the latest race."""
        return self.state[_OPENER]

    def taker(self) -> int:
        """Who took the latest race's pile, or NOBODY until that is settled."""
        return self.state[_TAKER]

    def slap_count(self) -> int:
        return self.state[_SLAPS]

    def slapper(self, index: int) -> int:
        """The seat that made a slap of the latest race, the first being 0."""
        return self.state[_ORDER + index]

    def slap_time(self, index: int) -> int:
        """The ticks from the race's opening to one of its slaps, or 0 if nobody timed it."""
        return self.state[_TIMES + self.slapper(index)]

    def went_out(self) -> int:
        """Who emptied their hand first, or NOBODY."""
        return self.state[_WENT_OUT]

    def may_slap(self, seat: int) -> bool:
        """Whether the seat may slap in the latest race. Its opener does only with two players (S8)."""
        return seat != self.state[_OPENER] or self.state[SEATS] == 2

    def place(self, seat: int) -> int:
        """Where the seat came in the latest race, from 1, or 0 if it did not slap."""
        for index in range(self.state[_SLAPS]):
            if self.state[_ORDER + index] == seat:
                return index + 1
        return 0

    def gap(self, index: int) -> int:
        """The time from the slap before to this one, counted from 0, or UNTIMED. A tie's gap is 0."""
        state = self.state
        time = state[_TIMES + state[_ORDER + index]]
        before = state[_TIMES + state[_ORDER + index - 1]]
        return time - before if time and before else UNTIMED

    def silent(self) -> int:
        """How many of those who race have not slapped."""
        seats = self.state[SEATS]
        return (seats if seats == 2 else seats - 1) - self.state[_SLAPS]

    def loser(self) -> int:
        """Who takes the pile by the slaps so far, or NOBODY where the drawer says (S8)."""
        state = self.state
        silent = self.silent()
        if silent == 0:  # the last to slap takes it (S6)
            return state[_ORDER + state[_SLAPS] - 1]
        if silent == 1:
            for seat in range(state[SEATS]):
                if self.may_slap(seat) and not self.place(seat):
                    return seat
        return NOBODY if state[SEATS] == 2 else (state[_OPENER] + 1) % state[SEATS]  # the next player (S7)

    def counted(self, verb: int, seat: int) -> int:
        """The seat's tally for SETS or HAND, or UNCOUNTED."""
        return self.state[_SHEET + 2 * seat + verb - SETS]

    def next_count(self) -> int:
        """The first gap in the sheet, as a move with no number, or 0 when it is full."""
        for index in range(2 * self.state[SEATS]):
            if self.state[_SHEET + index] == UNCOUNTED:
                return move_of(SETS + index % 2, index // 2)
        return 0

    def over(self) -> bool:
        return self.state[_PHASE] == COUNTING and not self.next_count()

    def score(self, seat: int) -> int:
        total = OUT_POINTS if seat == self.state[_WENT_OUT] else 0
        for verb in range(SETS, HAND + 1):
            total += points(verb, max(self.counted(verb, seat), 0))
        return total

    def legal(self, moves: list[int]) -> int:
        """A move that carries a time or a tally is listed once, with 0 for its number."""
        count = 0
        for verb in range(RACE, HAND + 1):
            for seat in range(self.state[SEATS]):
                moves[count] = move_of(verb, seat)
                count += self.check(moves[count]) == OK
        return count

    def check(self, move: int) -> int:
        """What `apply` would return."""
        fixing = move & FIX
        verb = (move & KIND_MASK) - fixing
        seat = seat_of(move)
        number = number_of(move)
        highest = LATEST_SLAP if verb == SLAP else 0xFFFF if verb >= SETS else 0
        if not (
            (SLAP if fixing else RACE) <= verb <= HAND
            and seat < (1 if verb == END else self.state[SEATS])
            and 0 <= number <= highest
        ):
            return NOT_A_MOVE
        if not fixing and self.over():
            return GAME_OVER
        if verb >= SETS:
            return self._check_count(verb, seat, number, fixing)
        phase = self.state[_PHASE]
        if fixing and verb >= OUT:
            return OK if phase == COUNTING else STILL_PLAYING
        if phase == COUNTING:
            return PLAY_HAS_ENDED
        if verb == SLAP or verb == TAKE:
            return self._check_race(verb, seat, number, fixing)
        return RACE_IS_OPEN if phase == RACING else OK

    def apply(self, move: int) -> int:
        refusal = self.check(move)
        if refusal:
            return refusal
        state = self.state
        verb = move & KIND_MASK & ~FIX
        seat = seat_of(move)
        number = number_of(move)
        state[_LAST_MOVE] = move
        if verb == RACE:
            state[_PHASE] = RACING
            state[_RACES] += 1
            state[_OPENER] = seat
            state[_TAKER] = NOBODY
            state[_SLAPS] = 0
        elif verb == SLAP and move & FIX:
            self._move_slap(seat, number)
        elif verb == SLAP:
            state[_ORDER + state[_SLAPS]] = seat
            state[_TIMES + seat] = number
            state[_SLAPS] += 1
        elif verb == TAKE:
            state[_PHASE] = PLAYING
            state[_TAKER] = seat
        elif verb >= SETS:
            state[_SHEET + 2 * seat + verb - SETS] = number
        else:
            self._end_play(seat if verb == OUT else NOBODY)
        return OK

    def _check_race(self, verb: int, seat: int, number: int, fixing: int) -> int:
        state = self.state
        if not (state[_RACES] if fixing else state[_PHASE] == RACING):
            return NO_RACE
        if verb == TAKE:
            loser = self.loser()
            return OK if fixing or loser == seat or loser == NOBODY else WRONG_TAKER
        if not self.may_slap(seat):
            return OWN_SASQUATCH
        if fixing:
            return NO_SUCH_PLACE if number > state[_SLAPS] + (self.place(seat) == 0) else OK
        if self.place(seat):
            return SLAPPED_TWICE
        for index in range(state[_SLAPS]):
            if 0 < number < state[_TIMES + state[_ORDER + index]]:
                return OUT_OF_ORDER
        return OK

    def _check_count(self, verb: int, seat: int, number: int, fixing: int) -> int:
        if self.state[_PHASE] != COUNTING:
            return STILL_PLAYING
        if sasquatches_of(number) > count_of(number):  # a category has one, so a set has at most one
            return TOO_MANY_SASQUATCHES
        if verb == HAND and number and seat == self.state[_WENT_OUT]:
            return OUT_WITH_CARDS
        return OK if fixing or self.counted(verb, seat) == UNCOUNTED else ALREADY_COUNTED

    def _move_slap(self, seat: int, place: int) -> None:
        state = self.state
        before = self.place(seat)
        if before:
            for cell in range(_ORDER + before, _ORDER + state[_SLAPS]):
                state[cell - 1] = state[cell]
            state[_SLAPS] -= 1
        if place:
            for cell in range(_ORDER + state[_SLAPS], _ORDER + place - 1, -1):
                state[cell] = state[cell - 1]
            state[_ORDER + place - 1] = seat
            state[_TIMES + seat] = 0
            state[_SLAPS] += 1
        if state[_PHASE] == PLAYING:
            state[_TAKER] = self.loser()
            if state[_TAKER] == NOBODY:
                state[_PHASE] = RACING  # until the drawer has said

    def _end_play(self, out: int) -> None:
        state = self.state
        if state[_WENT_OUT] != NOBODY:
            state[_SHEET + 2 * state[_WENT_OUT] + 1] = UNCOUNTED
        if out != NOBODY:
            state[_SHEET + 2 * out + 1] = 0
        state[_WENT_OUT] = out
        state[_PHASE] = COUNTING
