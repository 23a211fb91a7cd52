"""Camel Up, second edition, at its three levels: the moves, and whose turn it is.

A move is `kind | who << 5 | number << 8`. Journals store these, so the layout never changes.
"""

from ..compat import const
from ..game import BAD_SETUP, GAME_OVER, LEVEL, NOBODY, NOT_A_MOVE, OK, SEATS, TURN
from .bets import FACE_DOWN, MONEY, PYRAMID_TICKETS, TILE_OF, Bets, card_change, card_seat
from .track import BLACK as BLACK
from .track import GREY as GREY
from .track import MOVER, NUDGE, PLACES, SPACES, TILE_THERE, start_space
from .track import WHITE as WHITE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..dice import Dice

RED = const(0)
GREEN = const(1)
BLUE = const(2)
YELLOW = const(3)
PURPLE = const(4)

PYRAMID = const(0)
TRACK = const(1)
REFEREE = const(2)

# The kinds of move, with their `who` and `number`. The first five are the actions of a turn.
ROLL = const(1)  # the colour shown; the steps
TICKET = const(2)  # the racer
TILE = const(3)  # 1 to cheer or 0 to boo; the space
CARD = const(4)  # the colour, or FACE_DOWN; the pile
PARTNER = const(5)  # the other seat
REVEAL = const(6)  # the colour
START = const(7)  # instead of both, the number that `track.START_BASES` describes
PLACE = const(8)  # the camel; the space. Enters a start, or fixes the race
LIFT = const(9)  # 0; the space whose tile comes off
DICE_BACK = const(10)
FIX_TURN = const(11)  # the seat
FIX_MONEY = const(12)  # the seat; its money
FIX_TILE = const(13)  # the owner; space * 2, plus 1 to cheer
DROP = const(14)  # the simpler level
REAL_ROLL = const(15)  # as ROLL, for a die from the box's own pyramid. The state keeps it as a ROLL

# Phases.
SETTING = const(0)
RACING = const(1)
REVEALING = const(2)
_OVER = const(3)

# Refusals, after those of the bets.
NOT_STARTED = const(16)
STARTED = const(NOT_STARTED + 1)
RACE_OVER = const(STARTED + 1)
RACE_NOT_OVER = const(RACE_OVER + 1)
SAME_SPACE = const(RACE_NOT_OVER + 1)

MOST_MONEY = const(999)  # that a fix can set
_ODDS_OFF = const(1)  # the house rule's place in the catalog

# Cells, after those of the bets.
_PHASE = const(188)
_LAST_MOVE = const(_PHASE + 1)
_LAST_SEAT = const(_LAST_MOVE + 1)
_TIPPED = const(_LAST_SEAT + 1)
_LEGS = const(_TIPPED + 1)


def move_of(kind: int, who: int, number: int) -> int:
    return kind | who << 5 | number << 8


def move_who(move: int) -> int:
    return move >> 5 & 7


def move_number(move: int) -> int:
    return move >> 8


roll_camel = move_who
roll_steps = move_number


class Rules(Bets):
    CELLS = _LEGS + 1
    MOST_LEGAL = 75
    MANY_WIDE_MOVES = False  # only the start, and a fix to 64 coins or more

    def start(self, level: int, seats: int, options: int) -> int:
        super().start(level, seats, options)
        state = self.state
        if not (3 <= seats <= 8 if level == REFEREE else seats == 0):
            return BAD_SETUP
        for seat in range(seats):
            state[MONEY + seat] = 3
        if level == PYRAMID:
            state[_PHASE] = RACING
        return OK

    def phase(self) -> int:
        return self.state[_PHASE]

    def over(self) -> bool:
        return self.state[_PHASE] == _OVER

    def turn(self) -> int:
        state = self.state
        return state[TURN] if state[SEATS] and state[_PHASE] <= RACING else NOBODY

    def odds_allowed(self) -> bool:
        return not self.house_rule(_ODDS_OFF)

    def last_move(self) -> int:
        return self.state[_LAST_MOVE]

    def last_mover(self) -> int:
        """The seat whose turn it was at the last move."""
        return self.state[_LAST_SEAT]

    def tipped(self) -> int:
        """The seat that the last roll paid by landing on its tile, or NOBODY."""
        return self.state[_TIPPED]

    def legs_ended(self) -> int:
        return self.state[_LEGS]

    def leg_over(self) -> bool:
        """Whether the last move was a leg's last roll."""
        state = self.state
        return state[_LAST_MOVE] & 31 == ROLL and (
            self._five_dice_out() or not self.dice_out() or state[_PHASE] > RACING
        )

    def at_rest(self) -> bool:
        return self.state[LEVEL] == PYRAMID and (self._five_dice_out() or not self.dice_out())

    def tile_of(self, seat: int) -> int:
        """The space of a seat's tile, or 0."""
        return self.state[TILE_OF + seat]

    def tile_owner(self, space: int) -> int:
        state = self.state
        for seat in range(state[SEATS]):
            if state[TILE_OF + seat] == space:
                return seat
        return NOBODY

    def nth_card(self, index: int) -> int:
        """A finish card, counting as `turned` does."""
        winners = self.pile_size(0)
        return self.card(0, index) if index < winners else self.card(1, index - winners)

    def card_gains(self, seat: int) -> int:
        """What a seat's finish cards have paid so far."""
        gain = 0
        for index in range(self.turned()):
            card = self.nth_card(index)
            if card_seat(card) == seat:
                gain += card_change(card)
        return gain

    def open_spaces(self) -> int:
        """A bit for each space that a TILE move may name now."""
        state = self.state
        return self.free_spaces(state[TILE_OF + state[TURN]])

    def roll(self, dice: "Dice") -> int:
        if self.state[_PHASE] == SETTING:
            return self.roll_start(dice)
        return ROLL | self._draw_die(dice) << 5

    def roll_start(self, dice: "Dice") -> int:
        return START | self._draw_start(dice) << 5

    def is_roll(self, move: int) -> bool:
        return move & 31 == ROLL or move & 31 == START

    def legal(self, moves: list[int]) -> int:
        """A start has too many outcomes to list, so the next camel's three places stand for them."""
        state = self.state
        count = 0
        if state[_PHASE] == SETTING:
            camel = 0
            while state[PLACES + camel]:
                camel += 1
            for face in range(3):
                moves[face] = move_of(PLACE, camel, start_space(camel, face + 1))
            return 3
        if state[_PHASE] == REVEALING:
            return _add_moves(moves, 0, REVEAL, 5, self._unrevealed())
        if state[_PHASE] == _OVER:
            return 0
        dice = 63 if self._five_dice_out() else self.dice_out() ^ 63
        for steps in range(1, 4):
            count = _add_moves(moves, count, ROLL | steps << 8, 5, dice | dice >> GREY << WHITE)
        if state[LEVEL] == PYRAMID:
            return count
        for cheers in range(2):
            count = _add_moves(moves, count, TILE | cheers << 5, 8, self.open_spaces())
        if state[LEVEL] == TRACK:
            return _add_moves(moves, count, LIFT, 8, self.tile_spaces())
        hand = self.hand(state[TURN])
        for pile in range(2):
            count = _add_moves(moves, count, CARD | pile << 8, 5, hand and hand | 1 << FACE_DOWN)
        count = _add_moves(moves, count, TICKET, 5, self.open_tickets())
        return _add_moves(moves, count, PARTNER, 5, self.open_partners(state[TURN]))

    def apply(self, move: int) -> int:
        state = self.state
        kind = move & 31
        who = move >> 5 & 7
        number = move >> 8
        seat = state[TURN]
        if not ROLL <= kind <= PARTNER or state[_PHASE] != RACING:
            if kind == REAL_ROLL:
                return self.apply(move - REAL_ROLL + ROLL)
            refusal = self._out_of_turn(move, kind, who, number)
        else:
            if kind == ROLL:
                refusal = self._take_die(move, who, number)
                if not refusal and state[LEVEL]:
                    self._race(seat, who, number)
            elif kind == TILE and who < 2 and state[LEVEL]:
                refusal = self._move_tile(seat, number, who)
            elif not state[SEATS]:
                return NOT_A_MOVE
            elif kind == CARD:
                refusal = self._lay_card(seat, who, number)
            elif number or kind == TILE:
                return NOT_A_MOVE
            elif kind == TICKET:
                refusal = self._take_ticket(seat, who)
            else:
                refusal = self._take_partner(seat, who)
            if not refusal:
                state[TURN] = seat + 1 if seat + 1 < state[SEATS] else 0
        if not refusal:
            state[_LAST_MOVE] = move
            state[_LAST_SEAT] = seat
        return refusal

    def _move_tile(self, seat: int, space: int, cheers: int) -> int:
        state = self.state
        lifted = state[TILE_OF + seat]
        refusal = self._set_tile(lifted, space, cheers)
        if not refusal and state[SEATS]:
            state[TILE_OF + seat] = space
        return SAME_SPACE if refusal == TILE_THERE and space == lifted else refusal

    def _race(self, seat: int, camel: int, steps: int) -> None:
        state = self.state
        landing = self._run(camel, steps)
        state[_TIPPED] = owner = self.tile_owner(landing) if state[NUDGE] else NOBODY
        if owner >= 0:
            state[MONEY + owner] += 1  # a tile pays its owner at once (C12)
        if state[SEATS]:
            state[PYRAMID_TICKETS + seat] += 1
        if not 0 < state[PLACES + state[MOVER]] >> 3 <= SPACES:  # over the line (C18)
            self._score_leg()
            state[_PHASE] = _OVER if not state[SEATS] or self._pay_cards() else REVEALING
        elif self._five_dice_out():
            self._score_leg()
            self._new_leg()
        else:
            return
        state[_LEGS] += 1

    def _out_of_turn(self, move: int, kind: int, who: int, number: int) -> int:
        state = self.state
        phase = state[_PHASE]
        level = state[LEVEL]
        if phase == _OVER:
            return GAME_OVER
        if not ROLL <= kind <= DROP or move < 0:
            return NOT_A_MOVE
        if kind == FIX_MONEY and who < state[SEATS] and number <= MOST_MONEY:
            state[MONEY + who] = number
            return OK
        if kind == REVEAL and level == REFEREE and not number:
            refusal = self._reveal(who) if phase == REVEALING else RACE_NOT_OVER
            if not refusal and self._pay_cards():
                state[_PHASE] = _OVER
            return refusal
        if phase == REVEALING:
            return RACE_OVER
        if kind == START:
            refusal = STARTED if level and phase else self._set_start(move >> 5)
            if not refusal:
                state[_PHASE] = RACING
            return refusal
        if level == PYRAMID:
            if move != DICE_BACK:
                return NOT_A_MOVE
            self._dice_back()
            return OK
        return self._fix(kind, who, number)

    def _fix(self, kind: int, who: int, number: int) -> int:
        state = self.state
        if kind == PLACE:
            refusal = self._place(who, number)
            if not self.stack(0):
                state[_PHASE] = RACING
            return refusal
        if kind == DROP and who < state[LEVEL] and not number:
            state[TILE_OF] = 0  # with no seats, the first one's cell stands for the hand
            state[LEVEL] = who
            state[SEATS] = state[TURN] = 0
            if who == PYRAMID:
                state[_PHASE] = RACING
            return OK
        if kind == FIX_TURN and who < state[SEATS] and not number:
            state[TURN] = who
            return OK
        if state[_PHASE] == SETTING:
            return NOT_STARTED
        if kind == FIX_TILE and who < state[SEATS]:
            if number >> 1 == self.tile_of(who):  # a fix may flip a tile where it lies
                self._lift_tile(number >> 1)
            return self._move_tile(who, number >> 1, number & 1)
        if kind == LIFT and not who:
            refusal = self._lift_tile(number)
            if not refusal and state[SEATS]:
                state[TILE_OF + self.tile_owner(number)] = 0
            return refusal
        return NOT_A_MOVE


def _add_moves(moves: list[int], count: int, move: int, shift: int, choices: int) -> int:
    """Add `move` once for each bit of `choices`, with the bit's number at `shift`. Returns the new count."""
    while choices:
        if choices & 1:
            moves[count] = move
            count += 1
        choices >>= 1
        move += 1 << shift
    return count
