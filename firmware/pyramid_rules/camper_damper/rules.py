"""Camper Damper: the three dice, the collections and the win (D3 to D6, D11).

Hands and the draw pile are not known here, so a pass is always accepted. A move is its verb, then a
kind of card (2 bits), a seat (3 bits) and a count. The dice are their verb, then three faces of 2 bits.
"""

from ..compat import const
from ..game import GAME_OVER, KIND_BITS, KIND_MASK, NOBODY, NOT_A_MOVE, OK, SEATS, TURN, Game

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..dice import Dice

KINDS = const(3)  # Food, Shelter and Fun, in that order
CARDS_OF_A_KIND = const(11)
DAMPERS_OF_A_KIND = const(4)
_MOST_SEATS = const(5)
_FACES = const(3)
_THROWS = const(27)

# Verbs. Journals hold these numbers, so they never change.
ROLL = const(1)
PLACE = const(2)
DAMPER = const(3)  # the seat is the one robbed
BUY = const(4)
PASS = const(5)
FIX_DICE = const(6)
FIX_TURN = const(7)
FIX_CARDS = const(8)  # the seat's camping cards of the kind, its Store card aside
FIX_SOLD = const(9)
FIX_UNSOLD = const(10)
FIX_DAMPERS = const(11)  # how many of the kind have been played

# The bits above the verb that each verb from PLACE on may use.
_FIELDS = b"\x03\x1f\x03\x00\x3f\x1c\x7f\x1f\x03\xe3"

# Refusals, from game.FIRST_REFUSAL.
NO_DICE_YET = const(4)
ALREADY_ROLLED = const(NO_DICE_YET + 1)
NO_ROOM = const(ALREADY_ROLLED + 1)
NO_CARDS_LEFT = const(NO_ROOM + 1)
OWN_COLLECTION = const(NO_CARDS_LEFT + 1)
NOTHING_TO_TAKE = const(OWN_COLLECTION + 1)
STORE_CARD_IS_SAFE = const(NOTHING_TO_TAKE + 1)
NO_DAMPERS_LEFT = const(STORE_CARD_IS_SAFE + 1)
SOLD = const(NO_DAMPERS_LEFT + 1)

_FIVE_PLAYERS = const(0)  # the house rule's place in the catalog

# Cells, from game.FIRST_CELL.
_LAST_MOVE = const(4)
_LAST_MOVER = const(_LAST_MOVE + 1)
_DICE = const(_LAST_MOVER + 1)  # the move that set them, or 0
_WON = const(_DICE + 1)
_OWNERS = const(_WON + 1)  # by kind: the Store card's seat plus one, or 0 while it is for sale
_DAMPERS = const(_OWNERS + KINDS)  # by kind: those played
_CARDS = const(_DAMPERS + KINDS)  # by seat, then kind: camping cards


def move_of(verb: int, kind: int = 0, seat: int = 0, count: int = 0) -> int:
    return verb | (kind | seat << 2 | count << 5) << KIND_BITS


def dice_move(verb: int, food: int, shelter: int, fun: int) -> int:
    return verb | (food | shelter << 2 | fun << 4) << KIND_BITS


def kind_of(move: int) -> int:
    return move >> KIND_BITS & 3


def seat_of(move: int) -> int:
    return move >> KIND_BITS + 2 & 7


def count_of(move: int) -> int:
    return move >> KIND_BITS + 5


def face_of(move: int, kind: int) -> int:
    return move >> KIND_BITS + 2 * kind & 3


class Rules(Game):
    CELLS = _CARDS + _MOST_SEATS * KINDS
    MOST_LEGAL = _THROWS

    def last_move(self) -> int:
        return self.state[_LAST_MOVE]

    def last_mover(self) -> int:
        """The seat whose turn it was at the last move."""
        return self.state[_LAST_MOVER]

    def rolled(self) -> bool:
        return self.state[_DICE] != 0

    def face(self, kind: int) -> int:
        """What the kind's die shows, or 0 before the roll."""
        return face_of(self.state[_DICE], kind)

    def need(self, kind: int) -> int:
        return self.counted(face_of(self.state[_DICE], kind))

    def cards(self, seat: int, kind: int) -> int:
        """The camping cards in a collection: those that a Damper can take."""
        return self.state[_CARDS + seat * KINDS + kind]

    def owner(self, kind: int) -> int:
        """Who has bought the kind's Store card, or NOBODY."""
        return self.state[_OWNERS + kind] - 1

    def held(self, seat: int, kind: int) -> int:
        return self.cards(seat, kind) + (self.owner(kind) == seat)

    def dampers_played(self, kind: int) -> int:
        return self.state[_DAMPERS + kind]

    def score(self, seat: int) -> int:
        state = self.state
        total = 0
        for kind in range(KINDS):  # without calling `held`, since every move scores every seat
            total += state[_CARDS + seat * KINDS + kind] + (state[_OWNERS + kind] == seat + 1)
        return total

    def missing(self, seat: int) -> int:
        return self._needed() - self.score(seat)

    def _needed(self) -> int:
        return self.need(0) + self.need(1) + self.need(2)

    def over(self) -> bool:
        return self.state[_WON] != 0

    def roll(self, dice: "Dice") -> int:
        return dice_move(ROLL, 1 + dice.below(_FACES), 1 + dice.below(_FACES), 1 + dice.below(_FACES))

    def is_roll(self, move: int) -> bool:
        return move & KIND_MASK == ROLL

    def legal(self, moves: list[int]) -> int:
        if not (self.state[SEATS] and self.rolled()):
            for index in range(_THROWS):
                moves[index] = dice_move(ROLL, 1 + index // 9, 1 + index // 3 % 3, 1 + index % 3)
            return _THROWS
        count = 0
        for verb in range(PLACE, PASS + 1):
            for kind in range(1 if verb == PASS else KINDS):
                for seat in range(self.state[SEATS] if verb == DAMPER else 1):
                    moves[count] = move_of(verb, kind, seat)
                    count += self.check(moves[count]) == OK
        return count

    def check(self, move: int) -> int:
        """What `apply` would return."""
        verb = move & KIND_MASK
        if not self._well_formed(move):
            return NOT_A_MOVE
        if self.state[_WON]:
            return GAME_OVER
        if verb == ROLL:
            return ALREADY_ROLLED if self.state[SEATS] and self.rolled() else OK
        if verb == FIX_DICE:
            return self._check_dice(move)
        if verb == FIX_TURN:
            return OK
        if not self.rolled():
            return NO_DICE_YET
        if verb > PASS:
            return self._check_fix(verb, kind_of(move), seat_of(move), count_of(move))
        return OK if verb == PASS else self._check_play(verb, kind_of(move), seat_of(move))

    def apply(self, move: int) -> int:
        refusal = self.check(move)
        if refusal:
            return refusal
        state = self.state
        verb = move & KIND_MASK
        kind = kind_of(move)
        seat = seat_of(move)
        mover = state[_LAST_MOVER] = state[TURN]
        state[_LAST_MOVE] = move
        if PLACE <= verb <= PASS:
            state[TURN] = (mover + 1) % state[SEATS]
        if verb == ROLL or verb == FIX_DICE:
            state[_DICE] = move
        elif verb == PLACE:
            state[_CARDS + mover * KINDS + kind] += 1
        elif verb == DAMPER:
            state[_CARDS + seat * KINDS + kind] -= 1
            state[_CARDS + mover * KINDS + kind] += 1
            state[_DAMPERS + kind] += 1
        elif verb == BUY:
            state[_OWNERS + kind] = mover + 1
        elif verb == FIX_TURN:
            state[TURN] = seat
        elif verb == FIX_CARDS:
            state[_CARDS + seat * KINDS + kind] = count_of(move)
        elif verb == FIX_SOLD:
            state[_OWNERS + kind] = seat + 1
        elif verb == FIX_UNSOLD:
            state[_OWNERS + kind] = 0
        elif verb == FIX_DAMPERS:
            state[_DAMPERS + kind] = count_of(move)
        # A whole collection wins (D11).
        if state[_DICE] and state[SEATS] and self.best_score() == self._needed():
            state[_WON] = 1
        return OK

    def counted(self, face: int) -> int:
        """D3: with five players a 3 counts as 2."""
        five_players = self.state[SEATS] == _MOST_SEATS or self.house_rule(_FIVE_PLAYERS)
        return 2 if face == 3 and five_players else face

    def _well_formed(self, move: int) -> bool:
        verb = move & KIND_MASK
        if verb == ROLL or verb == FIX_DICE:
            return move >> KIND_BITS + 6 == 0 and face_of(move, 0) * face_of(move, 1) * face_of(move, 2) > 0
        return (
            PLACE <= verb <= FIX_DAMPERS
            and move >> KIND_BITS & ~_FIELDS[verb - PLACE] == 0
            and kind_of(move) < KINDS
            and seat_of(move) < self.state[SEATS]
        )

    def _in_collections(self, kind: int) -> int:
        total = 0
        for seat in range(self.state[SEATS]):
            total += self.cards(seat, kind)
        return total

    def _check_play(self, verb: int, kind: int, robbed: int) -> int:
        mover = self.state[TURN]
        if self.held(mover, kind) >= self.need(kind):
            return NO_ROOM
        if verb == PLACE:
            return NO_CARDS_LEFT if self._in_collections(kind) >= CARDS_OF_A_KIND else OK
        if verb == BUY:
            return OK if self.owner(kind) == NOBODY else SOLD
        if robbed == mover:
            return OWN_COLLECTION
        if self.dampers_played(kind) >= DAMPERS_OF_A_KIND:
            return NO_DAMPERS_LEFT
        if self.cards(robbed, kind):
            return OK
        return STORE_CARD_IS_SAFE if self.owner(kind) == robbed else NOTHING_TO_TAKE

    def _check_dice(self, move: int) -> int:
        for seat in range(self.state[SEATS]):
            for kind in range(KINDS):
                if self.held(seat, kind) > self.counted(face_of(move, kind)):
                    return NO_ROOM
        return OK

    def _check_fix(self, verb: int, kind: int, seat: int, count: int) -> int:
        if verb == FIX_CARDS:
            added = count - self.cards(seat, kind)
            if self.held(seat, kind) + added > self.need(kind):
                return NO_ROOM
            return NO_CARDS_LEFT if self._in_collections(kind) + added > CARDS_OF_A_KIND else OK
        if verb == FIX_SOLD and self.cards(seat, kind) >= self.need(kind):
            return NO_ROOM
        return NO_DAMPERS_LEFT if count > DAMPERS_OF_A_KIND else OK
