"""Dirty Filthy Bikepacking: the dice, the pencil and the paper. Squares and cards stay on the table.

A move is its kind, a seat (or the first die) and a value. A roll opens a turn that lasts until the next
roll, so the riders who miss a turn get their spoon pieces only when the dice really pass them by.
"""

from .compat import const
from .game import (
    BAD_SETUP,
    GAME_OVER,
    KIND_BITS,
    KIND_MASK,
    LEVEL,
    NOBODY,
    NOT_A_MOVE,
    OK,
    OPTIONS,
    SEATS,
    TURN,
    Game,
    option,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .dice import Dice

MOST_RIDERS = const(10)  # B1
FINISH_DAY = const(3)  # B2: day 0 ends at camp 1
SPOON_PIECES = const(4)  # B7
MOST_POINTS = const(999)  # in one entry
LOWEST_SCORE = const(-999)  # that a fix can set
HIGHEST_SCORE = const(9999)
_FACES = const(6)  # B3
_FEWEST_FOR_PAIRS = const(4)  # B10
_SEAT_MASK = const(15)
_VALUE_SHIFT = const(9)

# House rules, in the catalog's order.
_FROM = const(0)
_TO = const(1)
_SPOON = const(2)
_BONUS = const(3)

# Kinds of move. Journals store these numbers.
ROLL = const(0)  # the two dice
STOP = const(1)  # a seat, as are the next five
SOLVE = const(2)
PAIR = const(3)  # with the roller
SPLIT = const(4)
ARRIVE = const(5)
RIDE_BACK = const(6)
RESCUE = const(7)  # the stopped seat, and the rescuer's
FREE_ALL = const(8)
JOIN = const(9)
HOLD_CRINGE = const(10)  # the points, for the rider being tallied
BANK = const(11)  # likewise
FIX_TURN = const(12)  # a seat
FIX_SCORE = const(13)  # a seat, and the score above LOWEST_SCORE
FIX_PIECES = const(14)  # a seat and a count
FIX_END = const(15)  # the last day

# Refusals, from game.FIRST_REFUSAL.
TALLY_FIRST = const(4)
NOT_ALL_IN = const(5)
ALL_STOPPED = const(6)
NOT_RIDING = const(7)
NOT_STOPPED = const(8)
NOT_IN_CAMP = const(9)
NO_RESCUER = const(10)
NO_PAIRS = const(11)
NO_ROLLER = const(12)
ALREADY_PAIRED = const(13)
NOT_PAIRED = const(14)
NO_GOBLIN = const(15)
TABLE_FULL = const(16)
NO_CAMP_LEFT = const(17)
CAMP_PASSED = const(18)

# A rider's STATUS.
RIDING = const(0)
STOPPED = const(1)
IN_CAMP = const(2)
WAITING = const(3)  # B18: seated, and joins at the next camp

# The game's PHASE.
RIDE = const(0)
GOBLIN = const(1)
TALLY = const(2)

# Cells, from game.FIRST_CELL. Those that hold a seat may hold NOBODY.
PHASE = const(4)
DAY = const(5)
LAST_DAY = const(6)
ROLLER = const(7)  # today's latest
CO_ROLLER = const(8)  # who moved with the roller
FIRST_IN = const(9)
LAST_ROLL = const(10)  # the move, or 0
LAST_MOVE = const(11)
MISSED = const(12)  # a bit for each rider whom the last roll passed by
BONUS_WON = const(13)  # by the last arrival
_NEXT = const(14)  # the seat from which the search for the next roller begins
# These have a cell for each seat.
STATUS = const(15)
CO_RIDER = const(25)
PIECES = const(35)
CRINGE = const(45)
BANKED = const(55)  # at the last tally
SCORE = const(65)


def encode(kind: int, seat: int = 0, value: int = 0) -> int:
    return kind | seat << KIND_BITS | value << _VALUE_SHIFT


def seat_of(move: int) -> int:
    return move >> KIND_BITS & _SEAT_MASK


def value_of(move: int) -> int:
    return move >> _VALUE_SHIFT


class Rules(Game):
    CELLS = SCORE + MOST_RIDERS
    MOST_LEGAL = 2 * (MOST_POINTS + 1) + 1

    def start(self, level: int, seats: int, options: int) -> int:
        if level and option(options, _FROM) > option(options, _TO):
            return BAD_SETUP
        super().start(level, seats, options)
        self.state[DAY] = option(options, _FROM)
        self.state[LAST_DAY] = option(options, _TO)
        self._leave_camp()
        return OK

    def over(self) -> bool:
        return self.state[DAY] > self.state[LAST_DAY]

    def score(self, seat: int) -> int:
        return self.state[SCORE + seat]

    def spoon_points(self, seat: int) -> int:
        return self.state[PIECES + seat] // SPOON_PIECES * option(self.state[OPTIONS], _SPOON)

    def day_points(self, seat: int, cards: int, cringe: int) -> int:
        """What a rider banks at camp (B16)."""
        return cards + self.spoon_points(seat) - cringe

    def bonus(self) -> int:
        """What the next rider in gets (B15)."""
        state = self.state
        return option(state[OPTIONS], _BONUS) if state[FIRST_IN] == NOBODY and state[DAY] < FINISH_DAY else 0

    def count(self, status: int) -> int:
        count = 0
        for seat in range(self.state[SEATS]):
            count += self.state[STATUS + seat] == status
        return count

    def roll(self, dice: "Dice") -> int:
        return encode(ROLL, 1 + dice.below(_FACES), 1 + dice.below(_FACES))

    def is_roll(self, move: int) -> bool:
        return move & KIND_MASK == ROLL

    def legal(self, moves: list[int]) -> int:
        count = 0
        for kind in range(FIX_TURN):
            seats = _FACES + 1 if kind == ROLL else self.state[SEATS] if kind <= RESCUE else 1
            values = seats if kind == ROLL or kind == RESCUE else 1
            if kind >= HOLD_CRINGE and self.state[PHASE] == TALLY:
                values = MOST_POINTS + 1
            for seat in range(seats):
                for value in range(values):
                    if not self.refusal(kind, seat, value):
                        moves[count] = encode(kind, seat, value)
                        count += 1
        return count

    def refusal(self, kind: int, seat: int = 0, value: int = 0) -> int:
        """Why this move cannot be made now, or OK."""
        state = self.state
        phase = state[PHASE]
        if not self._well_formed(kind, seat, value):
            return NOT_A_MOVE
        if kind == FIX_SCORE:  # B20: the final table can be corrected too
            return OK
        if kind == FIX_END:
            return self._end_refusal(value)
        if self.over():
            return GAME_OVER
        if kind == FIX_PIECES:
            return NOT_RIDING if state[STATUS + seat] == WAITING else OK
        if kind == JOIN:
            if state[SEATS] == MOST_RIDERS:
                return TABLE_FULL
            return NO_CAMP_LEFT if state[DAY] == state[LAST_DAY] and not self.at_dawn() else OK
        if kind == HOLD_CRINGE or kind == BANK:
            return OK if phase == TALLY else NOT_ALL_IN
        if phase == TALLY:
            return TALLY_FIRST
        if kind == ROLL:
            return ALL_STOPPED if phase == GOBLIN else OK
        if kind == FREE_ALL:
            return OK if phase == GOBLIN else NO_GOBLIN
        return self._rider_refusal(kind, seat, value)

    def at_dawn(self) -> bool:
        """Whether the day's ride has yet to begin."""
        state = self.state
        return state[ROLLER] == NOBODY and state[FIRST_IN] == NOBODY and not self.count(STOPPED)

    def _well_formed(self, kind: int, seat: int, value: int) -> bool:
        if kind == ROLL:
            return 1 <= seat <= _FACES and 1 <= value <= _FACES
        seats = self.state[SEATS]
        highest = 0
        if kind == RESCUE:
            highest = seats - 1
        elif kind == FIX_SCORE:
            highest = HIGHEST_SCORE - LOWEST_SCORE
        elif kind == FIX_END:
            highest = FINISH_DAY
        elif kind == HOLD_CRINGE or kind == BANK or kind == FIX_PIECES:
            highest = MOST_POINTS
        if FREE_ALL <= kind <= BANK or kind == FIX_END:
            seats = 1
        return self.state[LEVEL] > 0 and kind <= FIX_END and seat < seats and 0 <= value <= highest

    def _end_refusal(self, last_day: int) -> int:
        """B2: the game can end at any camp ahead, or at the one that nobody has left yet."""
        day = self.state[DAY]
        if last_day >= day:
            return NO_CAMP_LEFT if last_day == day and self.count(WAITING) else OK
        camped = day > option(self.state[OPTIONS], _FROM) and self.at_dawn()
        return OK if camped and last_day == day - 1 else CAMP_PASSED

    def _rider_refusal(self, kind: int, seat: int, other: int) -> int:
        state = self.state
        status = state[STATUS + seat]
        roller = state[ROLLER]
        if kind == SPLIT:
            return NOT_PAIRED if state[CO_RIDER + seat] == NOBODY else OK
        if kind == RIDE_BACK:
            return OK if status == IN_CAMP else NOT_IN_CAMP
        if kind == SOLVE or kind == RESCUE:
            if status != STOPPED:
                return NOT_STOPPED
            if kind == SOLVE or other == state[CO_RIDER + seat]:
                return OK
            rode_alone = other == roller and state[CO_ROLLER] == NOBODY  # B6
            drew_help = state[PHASE] == GOBLIN and state[STATUS + other] == STOPPED  # B9
            return OK if other != seat and (rode_alone or drew_help) else NO_RESCUER
        if status != RIDING:
            return NOT_RIDING
        if kind == PAIR:
            if state[SEATS] - self.count(WAITING) < _FEWEST_FOR_PAIRS:
                return NO_PAIRS
            if roller == NOBODY or roller == seat or state[STATUS + roller] != RIDING:
                return NO_ROLLER
            if state[CO_RIDER + seat] != NOBODY or state[CO_RIDER + roller] != NOBODY:
                return ALREADY_PAIRED
        return OK

    def apply(self, move: int) -> int:
        kind = move & KIND_MASK
        seat = seat_of(move)
        value = value_of(move)
        refusal = self.refusal(kind, seat, value)
        if refusal:
            return refusal
        state = self.state
        state[LAST_MOVE] = move
        if kind == ROLL:
            state[LAST_ROLL] = move
            if state[LEVEL]:
                self._begin_turn()
        elif kind <= FREE_ALL:
            self._ride(kind, seat)
        elif kind == JOIN:
            state[STATUS + state[SEATS]] = WAITING
            state[SEATS] += 1
            if self.at_dawn():
                self._admit()
        elif kind == HOLD_CRINGE:
            state[CRINGE + state[TURN]] = value
        elif kind == BANK:
            self._bank(value)
        elif kind == FIX_TURN:
            state[_NEXT] = seat
        elif kind == FIX_SCORE:
            state[SCORE + seat] = value + LOWEST_SCORE
        elif kind == FIX_PIECES:
            state[PIECES + seat] = value
        else:
            state[LAST_DAY] = value
        if state[LEVEL] and state[PHASE] != TALLY:
            self._find_turn()
        return OK

    def _begin_turn(self) -> None:
        state = self.state
        roller = state[TURN]
        state[MISSED] = 0
        seat = state[_NEXT] % state[SEATS]
        while seat != roller:
            if state[STATUS + seat] == STOPPED:  # B7
                state[PIECES + seat] += 1
                state[MISSED] |= 1 << seat
            seat = (seat + 1) % state[SEATS]
        co_rider = state[CO_RIDER + roller]
        if co_rider != NOBODY and state[STATUS + co_rider] == STOPPED:  # B11
            self._split(roller)
        state[ROLLER] = roller
        state[CO_ROLLER] = state[CO_RIDER + roller]
        state[_NEXT] = roller + 1

    def _ride(self, kind: int, seat: int) -> None:
        state = self.state
        if kind == STOP:
            state[STATUS + seat] = STOPPED
        elif kind == PAIR:
            state[CO_RIDER + seat] = state[ROLLER]
            state[CO_RIDER + state[ROLLER]] = seat
        elif kind == SPLIT:
            self._split(seat)
        elif kind == ARRIVE:
            self._arrive(seat)
        elif kind == FREE_ALL:
            for rider in range(state[SEATS]):
                if state[STATUS + rider] == STOPPED:
                    state[STATUS + rider] = RIDING
        else:
            state[STATUS + seat] = RIDING

    def _split(self, seat: int) -> None:
        state = self.state
        if state[CO_RIDER + seat] != NOBODY:
            state[CO_RIDER + state[CO_RIDER + seat]] = NOBODY
            state[CO_RIDER + seat] = NOBODY

    def _arrive(self, seat: int) -> None:
        state = self.state
        co_rider = state[CO_RIDER + seat]
        self._split(seat)  # B17, which also keeps a co-rider from crossing the finish
        state[STATUS + seat] = IN_CAMP
        if co_rider != NOBODY and state[STATUS + co_rider] == RIDING and state[DAY] < state[LAST_DAY]:
            state[STATUS + co_rider] = IN_CAMP
            if co_rider == state[ROLLER]:  # B15
                seat = co_rider
        state[BONUS_WON] = self.bonus()
        state[SCORE + seat] += self.bonus()
        if state[FIRST_IN] == NOBODY:
            state[FIRST_IN] = seat

    def _find_turn(self) -> None:
        """The next rider who can roll; failing that, who draws first for the Goblin; else the tally."""
        state = self.state
        seats = state[SEATS]
        for status in range(IN_CAMP):
            for step in range(seats):
                seat = (state[_NEXT] + step) % seats
                if state[STATUS + seat] == status:
                    state[PHASE] = RIDE if status == RIDING else GOBLIN
                    state[TURN] = seat
                    return
        state[PHASE] = TALLY  # B14
        state[TURN] = 0

    def _bank(self, cards: int) -> None:
        state = self.state
        seat = state[TURN]
        state[BANKED + seat] = self.day_points(seat, cards, state[CRINGE + seat])
        state[SCORE + seat] += state[BANKED + seat]
        state[TURN] += 1
        if state[TURN] == state[SEATS] - self.count(WAITING):
            self._admit()
            state[DAY] += 1
            self._leave_camp()

    def _admit(self) -> None:
        """B18. Those who wait have the last seats."""
        state = self.state
        lowest = state[SCORE]
        for seat in range(state[SEATS]):
            if state[STATUS + seat] == WAITING:
                state[STATUS + seat] = RIDING
                state[SCORE + seat] = lowest
            lowest = min(lowest, state[SCORE + seat])

    def _leave_camp(self) -> None:
        state = self.state
        state[PHASE] = RIDE
        state[ROLLER] = state[CO_ROLLER] = state[FIRST_IN] = NOBODY
        for seat in range(MOST_RIDERS):
            state[STATUS + seat] = RIDING
            state[CO_RIDER + seat] = NOBODY
            state[PIECES + seat] = 0  # B16: odd pieces go back too
