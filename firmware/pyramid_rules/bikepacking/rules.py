"""Dirty Filthy Bikepacking: the dice, the pencil and the paper. Squares and cards stay on the table.

A move is its kind, a seat (or the first die) and a value. A roll opens a turn that lasts until the next
roll, so the riders who miss a turn get their spoon pieces only when the dice really pass them by.
"""

from ..compat import const
from ..game import (
    BAD_SETUP,
    GAME_OVER,
    KIND_BITS,
    KIND_MASK,
    LEVEL,
    NOBODY,
    NOT_A_MOVE,
    OK,
    SEATS,
    TURN,
    Game,
    option,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..dice import Dice

MOST_RIDERS = const(10)
FINISH_DAY = const(3)  # B2: day 0 ends at camp 1
_SPOON_PIECES = const(4)  # that make a spoon (B7)
MOST_POINTS = const(999)  # in one entry
LOWEST_SCORE = const(-999)  # that a fix can set
HIGHEST_SCORE = const(9999)
_FACES = const(6)
_FEWEST_FOR_PAIRS = const(4)  # riders (B10)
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
BANK = const(11)  # the cards' points, for the same rider
FIX_TURN = const(12)  # a seat
FIX_SCORE = const(13)  # a seat, and the score above LOWEST_SCORE
FIX_PIECES = const(14)  # a seat and a count
FIX_END = const(15)  # the last day
REAL_ROLL = const(16)  # two dice from the box: a ROLL in all but `is_roll`

# Refusals, from game.FIRST_REFUSAL.
TALLY_FIRST = const(4)
NOT_ALL_IN = const(TALLY_FIRST + 1)
ALL_STOPPED = const(NOT_ALL_IN + 1)
NOT_RIDING = const(ALL_STOPPED + 1)
NOT_STOPPED = const(NOT_RIDING + 1)
NOT_IN_CAMP = const(NOT_STOPPED + 1)
NO_RESCUER = const(NOT_IN_CAMP + 1)
NO_PAIRS = const(NO_RESCUER + 1)
NO_ROLLER = const(NO_PAIRS + 1)
ALREADY_PAIRED = const(NO_ROLLER + 1)
NOT_PAIRED = const(ALREADY_PAIRED + 1)
NO_GOBLIN = const(NOT_PAIRED + 1)
TABLE_FULL = const(NO_GOBLIN + 1)
NO_CAMP_LEFT = const(TABLE_FULL + 1)
CAMP_PASSED = const(NO_CAMP_LEFT + 1)

# A rider's status.
RIDING = const(0)
STOPPED = const(1)
IN_CAMP = const(2)
WAITING = const(3)  # B18: seated, and joins at the next camp

# Phases.
RIDE = const(0)
GOBLIN = const(1)  # nobody can roll, so the stopped riders draw for help (B9)
TALLY = const(2)

# Cells, from game.FIRST_CELL.
_PHASE = const(4)
_DAY = const(_PHASE + 1)
_LAST_DAY = const(_DAY + 1)
_ROLLER = const(_LAST_DAY + 1)
_CO_ROLLER = const(_ROLLER + 1)
_FIRST_IN = const(_CO_ROLLER + 1)
_LAST_ROLL = const(_FIRST_IN + 1)
_LAST_MOVE = const(_LAST_ROLL + 1)
_MISSED = const(_LAST_MOVE + 1)
_BONUS_WON = const(_MISSED + 1)
_NEXT = const(_BONUS_WON + 1)  # the seat from which the search for the next roller begins
# These have a cell for each seat.
_STATUS = const(_NEXT + 1)
_CO_RIDER = const(_STATUS + MOST_RIDERS)
_PIECES = const(_CO_RIDER + MOST_RIDERS)
_CRINGE = const(_PIECES + MOST_RIDERS)
_BANKED = const(_CRINGE + MOST_RIDERS)
_SCORE = const(_BANKED + MOST_RIDERS)


def move_of(kind: int, seat: int = 0, value: int = 0) -> int:
    return kind | seat << KIND_BITS | value << _VALUE_SHIFT


def seat_of(move: int) -> int:
    return move >> KIND_BITS & _SEAT_MASK


def value_of(move: int) -> int:
    return move >> _VALUE_SHIFT


def kind_of(move: int) -> int:
    """What a move does, which is ROLL for real dice too."""
    kind = move & KIND_MASK
    return ROLL if kind == REAL_ROLL else kind


class Rules(Game):
    CELLS = _SCORE + MOST_RIDERS
    MOST_LEGAL = 2 * (MOST_POINTS + 1) + 1

    def start(self, level: int, seats: int, options: int) -> int:
        if level and option(options, _FROM) > option(options, _TO):
            return BAD_SETUP
        super().start(level, seats, options)
        self.state[_DAY] = option(options, _FROM)
        self.state[_LAST_DAY] = option(options, _TO)
        self._leave_camp()
        return OK

    def over(self) -> bool:
        return self.state[_DAY] > self.state[_LAST_DAY]

    def score(self, seat: int) -> int:
        return self.state[_SCORE + seat]

    def phase(self) -> int:
        return self.state[_PHASE]

    def day(self) -> int:
        """Counted from 0. Once the game is over, it is one past the last."""
        return self.state[_DAY]

    def first_day(self) -> int:
        return self.house_rule(_FROM)

    def last_day(self) -> int:
        return self.state[_LAST_DAY]

    def last_move(self) -> int:
        return self.state[_LAST_MOVE]

    def last_roll(self) -> int:
        """The last roll as a move, or 0 before the first."""
        return self.state[_LAST_ROLL]

    def roller(self) -> int:
        """Who rolled last today, or NOBODY."""
        return self.state[_ROLLER]

    def co_roller(self) -> int:
        """Who rode with the roller, or NOBODY."""
        return self.state[_CO_ROLLER]

    def missed(self) -> int:
        """A bit for each stopped rider whom the last roll passed by."""
        return self.state[_MISSED]

    def first_in(self) -> int:
        """Who reached today's camp first, or NOBODY."""
        return self.state[_FIRST_IN]

    def bonus_won(self) -> int:
        """What the last arrival earned."""
        return self.state[_BONUS_WON]

    def status(self, seat: int) -> int:
        return self.state[_STATUS + seat]

    def co_rider(self, seat: int) -> int:
        """The other rider of a pair, or NOBODY."""
        return self.state[_CO_RIDER + seat]

    def pieces(self, seat: int) -> int:
        """The spoon pieces that a rider has taken today."""
        return self.state[_PIECES + seat]

    def cringe(self, seat: int) -> int:
        """The Cringe points that a rider held when last tallied."""
        return self.state[_CRINGE + seat]

    def banked(self, seat: int) -> int:
        """What a rider's last tally came to."""
        return self.state[_BANKED + seat]

    def has_banked(self, seat: int) -> bool:
        """Whether a rider's spoon pieces have gone back, and the next day's ride has not begun."""
        if self.state[_PHASE] == TALLY:
            return seat < self.state[TURN]
        return self._still_in_camp()

    def spoon_points(self, seat: int) -> int:
        return self.state[_PIECES + seat] // _SPOON_PIECES * self.house_rule(_SPOON)

    def day_points(self, seat: int, cards: int, cringe: int) -> int:
        """What a rider banks at camp (B16)."""
        return cards + self.spoon_points(seat) - cringe

    def bonus(self) -> int:
        """What the next rider in gets (B15)."""
        state = self.state
        return self.house_rule(_BONUS) if state[_FIRST_IN] == NOBODY and state[_DAY] < FINISH_DAY else 0

    def count(self, status: int) -> int:
        count = 0
        for seat in range(self.state[SEATS]):
            count += self.state[_STATUS + seat] == status
        return count

    def roll(self, dice: "Dice") -> int:
        return move_of(ROLL, 1 + dice.below(_FACES), 1 + dice.below(_FACES))

    def is_roll(self, move: int) -> bool:
        return move & KIND_MASK == ROLL

    def legal(self, moves: list[int]) -> int:
        count = 0
        for kind in range(FIX_TURN):
            seats = _FACES + 1 if kind == ROLL else self.state[SEATS] if kind <= RESCUE else 1
            values = seats if kind == ROLL or kind == RESCUE else 1
            if kind >= HOLD_CRINGE and self.state[_PHASE] == TALLY:
                values = MOST_POINTS + 1
            for seat in range(seats):
                for value in range(values):
                    if not self.refusal(kind, seat, value):
                        moves[count] = move_of(kind, seat, value)
                        count += 1
        return count

    def refusal(self, kind: int, seat: int = 0, value: int = 0) -> int:
        """Why this move cannot be made now, or OK. `kind` is as `kind_of` gives it."""
        state = self.state
        phase = state[_PHASE]
        if not self._well_formed(kind, seat, value):
            return NOT_A_MOVE
        if kind == FIX_SCORE:  # B20: the final table can be corrected too
            return OK
        if kind == FIX_END:
            return self._end_refusal(value)
        if self.over():
            return GAME_OVER
        if kind == FIX_PIECES:
            return NOT_RIDING if state[_STATUS + seat] == WAITING else OK
        if kind == JOIN:
            if state[SEATS] == MOST_RIDERS:
                return TABLE_FULL
            return NO_CAMP_LEFT if state[_DAY] == state[_LAST_DAY] and not self.at_dawn() else OK
        if kind == HOLD_CRINGE or kind == BANK:
            return OK if phase == TALLY else NOT_ALL_IN
        if phase == TALLY:
            return TALLY_FIRST
        if kind == ROLL:
            return ALL_STOPPED if phase == GOBLIN else OK
        if kind == FREE_ALL:
            return OK if phase == GOBLIN else NO_GOBLIN
        return self._rider_refusal(kind, seat, value)

    def check(self, move: int) -> int:
        """What `apply` would return."""
        return self.refusal(kind_of(move), seat_of(move), value_of(move))

    def at_dawn(self) -> bool:
        """Whether the day's ride has yet to begin."""
        state = self.state
        return state[_ROLLER] == NOBODY and state[_FIRST_IN] == NOBODY and not self.count(STOPPED)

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
        day = self.state[_DAY]
        if last_day >= day:
            return NO_CAMP_LEFT if last_day == day and self.count(WAITING) else OK
        return OK if last_day == day - 1 and self._still_in_camp() else CAMP_PASSED

    def _still_in_camp(self) -> bool:
        return self.state[_DAY] > self.first_day() and self.at_dawn()

    def _rider_refusal(self, kind: int, seat: int, other: int) -> int:
        state = self.state
        status = state[_STATUS + seat]
        roller = state[_ROLLER]
        if kind == SPLIT:
            return NOT_PAIRED if state[_CO_RIDER + seat] == NOBODY else OK
        if kind == RIDE_BACK:
            return OK if status == IN_CAMP else NOT_IN_CAMP
        if kind == SOLVE or kind == RESCUE:
            if status != STOPPED:
                return NOT_STOPPED
            if kind == SOLVE or other == state[_CO_RIDER + seat]:
                return OK
            rode_alone = other == roller and state[_CO_ROLLER] == NOBODY  # as a rescuer must (B6)
            drew_help = state[_PHASE] == GOBLIN and state[_STATUS + other] == STOPPED  # for the Goblin (B9)
            return OK if other != seat and (rode_alone or drew_help) else NO_RESCUER
        if status != RIDING:
            return NOT_RIDING
        if kind == PAIR:
            if state[SEATS] - self.count(WAITING) < _FEWEST_FOR_PAIRS:
                return NO_PAIRS
            if roller == NOBODY or roller == seat or state[_STATUS + roller] != RIDING:
                return NO_ROLLER
            if state[_CO_RIDER + seat] != NOBODY or state[_CO_RIDER + roller] != NOBODY:
                return ALREADY_PAIRED
        return OK

    def apply(self, move: int) -> int:
        kind = kind_of(move)
        seat = seat_of(move)
        value = value_of(move)
        refusal = self.refusal(kind, seat, value)
        if refusal:
            return refusal
        state = self.state
        state[_LAST_MOVE] = move
        if kind == ROLL:
            state[_LAST_ROLL] = move
            if state[LEVEL]:
                self._begin_turn()
        elif kind <= FREE_ALL:
            self._ride(kind, seat)
        elif kind == JOIN:
            state[_STATUS + state[SEATS]] = WAITING
            state[SEATS] += 1
            if self.at_dawn():
                self._admit()
        elif kind == HOLD_CRINGE:
            state[_CRINGE + state[TURN]] = value
        elif kind == BANK:
            self._bank(value)
        elif kind == FIX_TURN:
            state[_NEXT] = seat
        elif kind == FIX_SCORE:
            state[_SCORE + seat] = value + LOWEST_SCORE
        elif kind == FIX_PIECES:
            state[_PIECES + seat] = value
        else:
            state[_LAST_DAY] = value
        if state[LEVEL] and state[_PHASE] != TALLY:
            self._find_turn()
        return OK

    def _begin_turn(self) -> None:
        state = self.state
        roller = state[TURN]
        state[_MISSED] = 0
        seat = state[_NEXT] % state[SEATS]
        while seat != roller:
            if state[_STATUS + seat] == STOPPED:  # a missed turn earns a spoon piece (B7)
                state[_PIECES + seat] += 1
                state[_MISSED] |= 1 << seat
            seat = (seat + 1) % state[SEATS]
        co_rider = state[_CO_RIDER + roller]
        if co_rider != NOBODY and state[_STATUS + co_rider] == STOPPED:  # is left behind (B11)
            self._split(roller)
        state[_ROLLER] = roller
        state[_CO_ROLLER] = state[_CO_RIDER + roller]
        state[_NEXT] = roller + 1

    def _ride(self, kind: int, seat: int) -> None:
        state = self.state
        if kind == STOP:
            state[_STATUS + seat] = STOPPED
        elif kind == PAIR:
            state[_CO_RIDER + seat] = state[_ROLLER]
            state[_CO_RIDER + state[_ROLLER]] = seat
        elif kind == SPLIT:
            self._split(seat)
        elif kind == ARRIVE:
            self._arrive(seat)
        elif kind == FREE_ALL:
            for rider in range(state[SEATS]):
                if state[_STATUS + rider] == STOPPED:
                    state[_STATUS + rider] = RIDING
        else:
            state[_STATUS + seat] = RIDING

    def _split(self, seat: int) -> None:
        state = self.state
        if state[_CO_RIDER + seat] != NOBODY:
            state[_CO_RIDER + state[_CO_RIDER + seat]] = NOBODY
            state[_CO_RIDER + seat] = NOBODY

    def _arrive(self, seat: int) -> None:
        state = self.state
        co_rider = state[_CO_RIDER + seat]
        self._split(seat)  # riders leave a camp alone, and cross the finish alone (B17)
        state[_STATUS + seat] = IN_CAMP
        if co_rider != NOBODY and state[_STATUS + co_rider] == RIDING and state[_DAY] < state[_LAST_DAY]:
            state[_STATUS + co_rider] = IN_CAMP
            if co_rider == state[_ROLLER]:  # a pair's bonus goes to the one whose turn it is (B15)
                seat = co_rider
        state[_BONUS_WON] = self.bonus()
        state[_SCORE + seat] += self.bonus()
        if state[_FIRST_IN] == NOBODY:
            state[_FIRST_IN] = seat

    def _find_turn(self) -> None:
        """The next rider who can roll; failing that, who draws first for the Goblin; else the tally."""
        state = self.state
        seats = state[SEATS]
        for status in range(IN_CAMP):
            for step in range(seats):
                seat = (state[_NEXT] + step) % seats
                if state[_STATUS + seat] == status:
                    state[_PHASE] = RIDE if status == RIDING else GOBLIN
                    state[TURN] = seat
                    return
        state[_PHASE] = TALLY
        state[TURN] = 0

    def _bank(self, cards: int) -> None:
        state = self.state
        seat = state[TURN]
        state[_BANKED + seat] = self.day_points(seat, cards, state[_CRINGE + seat])
        state[_SCORE + seat] += state[_BANKED + seat]
        state[TURN] += 1
        if state[TURN] == state[SEATS] - self.count(WAITING):
            self._admit()
            state[_DAY] += 1
            self._leave_camp()

    def _admit(self) -> None:
        """Late players, who have the last seats, join with the lowest score (B18)."""
        state = self.state
        lowest = state[_SCORE]
        for seat in range(state[SEATS]):
            if state[_STATUS + seat] == WAITING:
                state[_STATUS + seat] = RIDING
                state[_SCORE + seat] = lowest
            lowest = min(lowest, state[_SCORE + seat])

    def _leave_camp(self) -> None:
        state = self.state
        state[_PHASE] = RIDE
        state[_ROLLER] = state[_CO_ROLLER] = state[_FIRST_IN] = NOBODY
        for seat in range(MOST_RIDERS):
            state[_STATUS + seat] = RIDING
            state[_CO_RIDER + seat] = NOBODY
            state[_PIECES + seat] = 0  # B16: odd pieces go back too
