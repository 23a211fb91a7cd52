"""The interface that every game's rules share.

A game is a header and a list of moves; state is only ever the result of applying them. A move is an
integer below 2**30 whose low `KIND_BITS` say what it is. A move made in turn does not name its seat,
so an undone roll can come out again for another player. Nothing here allocates after `__init__`.

Only a game's own rules index its state; everyone else asks a question. Each module derives its cells and
refusals from a literal, since `const` cannot read another module, and a test holds those joins.
"""

from .compat import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .dice import Dice

KIND_BITS = const(5)
KIND_MASK = const(31)
NOBODY = const(-1)
OPTION_BITS = const(7)

# Refusals that every game shares. A game numbers its own from FIRST_REFUSAL.
OK = const(0)
NOT_A_MOVE = const(1)
GAME_OVER = const(2)
BAD_SETUP = const(3)
FIRST_REFUSAL = const(4)

# The cells that every state begins with. A game numbers its own from FIRST_CELL.
LEVEL = const(0)
SEATS = const(1)
OPTIONS = const(2)
TURN = const(3)
FIRST_CELL = const(4)


def option(options: int, index: int) -> int:
    """The value of a level's `index`th house rule, in the catalog's order."""
    return options >> index * OPTION_BITS & (1 << OPTION_BITS) - 1


class Game:
    """Each game exports one subclass, named `Rules`."""

    REVISION = 1  # raised when a correction changes which moves are accepted
    CELLS = FIRST_CELL  # the length of `state`
    MOST_LEGAL = 1  # the room that `legal` needs
    MANY_WIDE_MOVES = True  # False saves the device 4 KB, if only a few of a game's moves reach 2**14

    def __init__(self) -> None:
        self.state = [0] * self.CELLS  # everything that moves change, as small integers

    def start(self, level: int, seats: int, options: int) -> int:
        """Begin afresh. Returns OK or BAD_SETUP. The catalog has already bounded each argument."""
        state = self.state
        for cell in range(self.CELLS):
            state[cell] = 0
        state[LEVEL] = level
        state[SEATS] = seats
        state[OPTIONS] = options
        return OK

    def level(self) -> int:
        return self.state[LEVEL]

    def seats(self) -> int:
        return self.state[SEATS]

    def house_rule(self, index: int) -> int:
        return option(self.state[OPTIONS], index)

    def turn(self) -> int:
        """The seat to move, or NOBODY."""
        return self.state[TURN] if self.state[SEATS] and not self.over() else NOBODY

    def legal(self, moves: list[int]) -> int:
        """Write out the moves open now, with every outcome of a roll but no fixes. Returns the count."""
        raise NotImplementedError

    def apply(self, move: int) -> int:
        """Make any integer's move and return OK, or change nothing and return why not."""
        raise NotImplementedError

    def roll(self, dice: "Dice") -> int:
        """A fair roll for this state as a move, not yet applied."""
        raise NotImplementedError

    def is_roll(self, move: int) -> bool:
        """Whether chance chose this move, so that it must come out again after an undo."""
        return False

    def at_rest(self) -> bool:
        """Whether dice-only play could go on in a fresh game with nothing lost."""
        return True

    def over(self) -> bool:
        raise NotImplementedError

    def score(self, seat: int) -> int:
        raise NotImplementedError

    def best_score(self) -> int:
        best = self.score(0)
        for seat in range(1, self.state[SEATS]):
            best = max(best, self.score(seat))
        return best

    def won(self, seat: int) -> bool:
        return self.over() and self.score(seat) == self.best_score()
