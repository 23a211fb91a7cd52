"""Camel Up's race: the dice, the camels and the tiles, with no players. `bets` adds those."""

from ..compat import const
from ..game import NOBODY, NOT_A_MOVE, OK, Game

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..dice import Dice

RACERS = const(5)  # camels and dice below this number are the racers'
BLACK = const(5)
WHITE = const(6)
CAMELS = const(7)
GREY = const(5)
SPACES = const(16)

# The ranks that pay.
FIRST = const(0)
SECOND = const(1)
LAST = const(2)

# Refusals, from game.FIRST_REFUSAL.
DIE_IS_OUT = const(4)
CAMEL_THERE = const(DIE_IS_OUT + 1)
TILE_THERE = const(CAMEL_THERE + 1)
BESIDE_TILE = const(TILE_THERE + 1)
NOT_A_TILE_SPACE = const(BESIDE_TILE + 1)
NO_TILE = const(NOT_A_TILE_SPACE + 1)

# Cells, from game.FIRST_CELL. The public ones are for the other modules of these rules.
_DICE_OUT = const(4)  # a bit for each die
_ROLLS = const(_DICE_OUT + 1)  # in this leg
_OCCUPIED = const(_ROLLS + 1)  # this and the next two hold a bit for each space
_TILES = const(_OCCUPIED + 1)
_CHEERS = const(_TILES + 1)
MOVER = const(_CHEERS + 1)
_UNIT = const(MOVER + 1)
_ORIGIN = const(_UNIT + 1)
NUDGE = const(_ORIGIN + 1)
_SHOWN = const(NUDGE + 1)  # for each die, the roll that last brought it out
PLACES = const(_SHOWN + GREY + 1)  # for each camel, space * 8 + height, so that the greater is ahead (C13)
# Looping over these costs half as much as over a range.
_PLACE_CELLS = const((PLACES, PLACES + 1, PLACES + 2, PLACES + 3, PLACES + 4, PLACES + 5, PLACES + 6))

_TILE_SPACES = const(0x1FFFC)  # 2 to 16
_ROLLS_A_LEG = const(5)

# A rolled start is one number with a digit for each camel, red's lowest, in these bases. The digit is
# steps - 1 + 3 * the height at which the camel slips in among those placed before it.
START_BASES = (3, 6, 9, 12, 15, 3, 6)


def start_space(camel: int, steps: int) -> int:
    """Where a die that shows `steps` puts a camel before the race (C4)."""
    return steps if camel < RACERS else SPACES + 1 - steps


class Track(Game):
    CELLS = PLACES + CAMELS

    def space(self, camel: int) -> int:
        """0 before the camel is placed. Past the line it is above 16 or below 1."""
        return self.state[PLACES + camel] >> 3

    def place(self, camel: int) -> int:
        """Its space * 8 + its height, in one call."""
        return self.state[PLACES + camel]

    def height(self, camel: int) -> int:
        return self.state[PLACES + camel] & 7

    def stack(self, space: int) -> int:
        """How many camels stand on a space."""
        state = self.state
        count = 0
        for cell in _PLACE_CELLS:
            if state[cell] >> 3 == space:
                count += 1
        return count

    def next_along(self, camel: int) -> int:
        """The next camel up a stack and then up the track, from NOBODY to the rearmost, and on to NOBODY."""
        state = self.state
        limit = state[PLACES + camel] if camel >= 0 else -255
        found = NOBODY
        best = 255
        for cell in _PLACE_CELLS:
            if limit < state[cell] < best:
                best = state[cell]
                found = cell - PLACES
        return found

    def behind(self, racer: int) -> int:
        """The next racer down the ranking (C13), from NOBODY to the leader, and from the last to NOBODY."""
        state = self.state
        limit = state[PLACES + racer] if racer >= 0 else 255
        found = NOBODY
        best = -255
        for other in range(RACERS):
            place = state[PLACES + other]
            if best < place < limit:
                best = place
                found = other
        return found

    def tile(self, space: int) -> int:
        """1 for a cheering tile, -1 for a booing one, or 0."""
        state = self.state
        if not 0 < space <= SPACES or not state[_TILES] >> space & 1:
            return 0
        return 1 if state[_CHEERS] >> space & 1 else -1

    def tile_spaces(self) -> int:
        """A bit for each space with a tile."""
        return self.state[_TILES]

    def free_spaces(self, lifted: int) -> int:
        """A bit for each space that a tile may go to from the space `lifted`, or from the hand at 0 (C6)."""
        state = self.state
        others = state[_TILES] & ~(1 << lifted)
        return _TILE_SPACES & ~(state[_OCCUPIED] | state[_TILES] | others << 1 | others >> 1)

    def dice_out(self) -> int:
        return self.state[_DICE_OUT]

    def rolls(self) -> int:
        """How many dice are out."""
        return self.state[_ROLLS]

    def shown(self, die: int) -> int:
        """The roll by which a die came out this leg, or 0."""
        state = self.state
        return state[_SHOWN + die] if state[_DICE_OUT] >> die & 1 else 0

    def mover(self) -> int:
        """The camel that the last roll moved."""
        return self.state[MOVER]

    def unit(self) -> int:
        """A bit for each camel that the last roll moved or carried."""
        return self.state[_UNIT]

    def origin(self) -> int:
        """The space that the last roll's camels left."""
        return self.state[_ORIGIN]

    def nudge(self) -> int:
        """1 if the last roll landed on a cheering tile, -1 on a booing one, or 0."""
        return self.state[NUDGE]

    def _five_dice_out(self) -> bool:
        return self.state[_ROLLS] == _ROLLS_A_LEG

    def _draw_die(self, dice: "Dice") -> int:
        """One of the dice in the pyramid and one of its faces (C3, C7), as camel | steps << 3."""
        state = self.state
        out = 0 if state[_ROLLS] == _ROLLS_A_LEG else state[_DICE_OUT]
        while True:
            face = dice.below(36)
            die = face // 6
            if not out >> die & 1:
                return (die + (face & 1) if die == GREY else die) | face % 3 + 1 << 3

    def _draw_start(self, dice: "Dice") -> int:
        number = 0
        weight = 1
        counts = 0  # a hex digit for each of the six spaces
        for camel in range(CAMELS):
            face = dice.below(3)
            shift = (face + camel // RACERS * 3) * 4
            number += (face + 3 * dice.below((counts >> shift & 15) + 1)) * weight
            weight *= START_BASES[camel]
            counts += 1 << shift
        return number

    def _set_start(self, number: int) -> int:
        rest = number
        counts = 0
        for camel in range(CAMELS):
            digit = rest % START_BASES[camel]
            rest //= START_BASES[camel]
            shift = (digit % 3 + camel // RACERS * 3) * 4
            if digit // 3 > counts >> shift & 15:
                return NOT_A_MOVE
            counts += 1 << shift
        if rest:
            return NOT_A_MOVE
        state = self.state
        state[_OCCUPIED] = 0
        for cell in _PLACE_CELLS:
            state[cell] = 0
        for camel in range(CAMELS):
            digit = number % START_BASES[camel]
            number //= START_BASES[camel]
            self._insert(camel, start_space(camel, digit % 3 + 1) << 3 | digit // 3)
        self._dice_back()
        return OK

    def _shift(self, place: int, by: int) -> None:
        """Raise or lower the camels at and above a place."""
        state = self.state
        for cell in _PLACE_CELLS:
            if place <= state[cell] <= place | 7:
                state[cell] += by

    def _insert(self, camel: int, place: int) -> None:
        state = self.state
        space = 1 << (place >> 3)
        if state[_OCCUPIED] & space:
            self._shift(place, 1)
        state[PLACES + camel] = place
        state[_OCCUPIED] |= space

    def _place(self, camel: int, space: int) -> int:
        """Put one camel on top of a space by hand, leaving behind any that it carried."""
        if camel >= CAMELS or not 0 < space <= SPACES:
            return NOT_A_MOVE
        if self.tile(space):
            return TILE_THERE
        state = self.state
        place = state[PLACES + camel]
        if place:
            state[PLACES + camel] = 0
            self._shift(place, -1)
            if not self.stack(place >> 3):
                state[_OCCUPIED] &= ~(1 << (place >> 3))
        self._insert(camel, space << 3 | self.stack(space))
        return OK

    def _set_tile(self, lifted: int, space: int, cheers: int) -> int:
        if not 1 < space <= SPACES:
            return NOT_A_TILE_SPACE
        state = self.state
        bit = 1 << space
        if not self.free_spaces(lifted) & bit:
            return (
                CAMEL_THERE if state[_OCCUPIED] & bit else TILE_THERE if state[_TILES] & bit else BESIDE_TILE
            )
        state[_TILES] = state[_TILES] & ~(1 << lifted) | bit
        state[_CHEERS] = state[_CHEERS] & ~bit | cheers << space
        return OK

    def _lift_tile(self, space: int) -> int:
        if not self.tile(space):
            return NO_TILE
        self.state[_TILES] ^= 1 << space
        return OK

    def _dice_back(self) -> None:
        self.state[_DICE_OUT] = self.state[_ROLLS] = 0

    def _new_leg(self) -> None:
        state = self.state
        state[_DICE_OUT] = state[_ROLLS] = state[_TILES] = 0

    def _take_die(self, move: int, camel: int, steps: int) -> int:
        if camel >= CAMELS or not 0 < steps <= 3:
            return NOT_A_MOVE
        state = self.state
        if state[_ROLLS] == _ROLLS_A_LEG:  # with no track, the fifth die stays out until now
            self._dice_back()
        die = camel if camel < GREY else GREY
        if state[_DICE_OUT] >> die & 1:
            return DIE_IS_OUT
        state[_DICE_OUT] |= 1 << die
        state[_ROLLS] += 1
        state[_SHOWN + die] = move
        return OK

    def _crazy_mover(self, shown: int) -> int:
        """The crazy camel that the grey die moves, which is not always the colour shown (C11)."""
        state = self.state
        black = state[PLACES + BLACK]
        white = state[PLACES + WHITE]
        if white == black + 1:
            return WHITE
        if black == white + 1:
            return BLACK
        black_carries = white_carries = False
        for cell in range(PLACES, PLACES + RACERS):
            place = state[cell]
            if black < place <= black | 7:
                black_carries = True
            if white < place <= white | 7:
                white_carries = True
        if black_carries == white_carries:
            return shown
        return BLACK if black_carries else WHITE

    def _run(self, camel: int, steps: int) -> int:
        """Move the unit that a die moves (C10 to C12). Returns the space that the die alone took it to."""
        state = self.state
        forward = 1
        if camel >= RACERS:
            camel = self._crazy_mover(camel)
            forward = -1
        place = state[PLACES + camel]
        origin = place >> 3
        landing = origin + steps * forward
        nudge = self.tile(landing) if landing > 0 and state[_TILES] >> landing & 1 else 0
        space = landing + nudge * forward
        if not place & 7:
            state[_OCCUPIED] ^= 1 << origin
        rise = (space << 3) - place  # what each camel of the unit adds to its place
        lift = 0  # and what each camel that it goes beneath does
        if 0 < space <= SPACES:
            if nudge < 0:
                lift = self.stack(origin) - (place & 7)
            elif state[_OCCUPIED] >> space & 1:
                rise += self.stack(space)
            state[_OCCUPIED] |= 1 << space
        unit = 0
        top = place | 7
        for cell in _PLACE_CELLS:
            other = state[cell]
            if other >= place and other <= top:
                state[cell] = other + rise
                unit |= 1 << cell - PLACES
            elif lift and other >> 3 == space:
                state[cell] = other + lift
        state[MOVER] = camel
        state[_UNIT] = unit
        state[_ORIGIN] = origin
        state[NUDGE] = nudge
        return landing
