"""The exact odds of a Camel Up leg, and the odds of its race by sampling, a slice at a time."""

import sys
from array import array

from ..compat import const
from . import odds_search as loops
from .track import CAMELS, FIRST, LAST, RACERS, SPACES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import MutableSequence

    from .track import Track

WHOLE = const(349920)  # every exact chance is a whole number over this

_GRAIN = const(16)  # the search counts in parts this much finer, so that every face's share is whole
_FRAMES_A_SLICE = const(14)
_RACES_A_SLICE = const(4)
_ENDING_ROUTES = const((9, 11, 13, 32, 34, 36, 38))  # backward from spaces 1 to 3, forward from 13 to 16
_FIRST_SEED = const(0x2545F49)  # always the same, so a position's estimates do not change between looks


class Solver:
    """Holds the odds of one position, as far as they are known."""

    _loops = loops  # the host may put compiled ones in their place
    _frames_a_slice = _FRAMES_A_SLICE

    def __init__(self) -> None:
        self.solved = False
        self.restarts = 0
        self.legs = self.races = 0  # how many have been sampled; each race adds its first leg
        self._cells: MutableSequence[int] = array("I", bytes(4 * loops.CELLS))
        self._routes: MutableSequence[int] = bytearray(loops.ROUTE_BYTES)
        self._routes[:64] = loops.ORDERS
        if sys.implementation.name == "cpython":  # which indexes lists much faster
            self._cells = list(self._cells)
            self._routes = list(self._routes)
        self._keys = [0] * CAMELS
        self._dice_out = self._cheering = self._booing = -1
        cells = self._cells
        cells[loops.LEAF_END] = loops.BEYOND
        for depth in range(loops.FRAMES):
            frame = loops.ROOT + depth * loops.FRAME
            cells[frame + RACERS] = loops.BEYOND
            cells[frame + loops.RISE] = 8 * loops.HEIGHT * 3**depth
        cells[loops.ROOT + loops.LINKS] = 0o777  # the root follows moves that touched everything
        for back in range(3):
            cells[loops.ROOT + loops.TRAIL + back] = 0xFFFFFF

    def follow(self, track: "Track", lifted: int = 0, laid: int = 0) -> None:
        """Start again if the camels, tiles or dice have changed. The race must be under way.

        To try a tile, give the space of one to take off, and of one to lay, below 0 if it boos.
        """
        changed = track.dice_out() != self._dice_out
        self._dice_out = track.dice_out()
        to_square = loops.FIRST_SQUARE - 1
        for camel in range(CAMELS):
            key = track.space(camel) + to_square << loops.SQUARE_SHIFT | 8 << min(camel, RACERS) | camel
            key += loops.GROUND + track.height(camel) * loops.HEIGHT
            if key != self._keys[camel]:
                self._keys[camel] = key
                changed = True
        cheering = 1 << laid + to_square if laid > 0 else 0
        booing = 1 << to_square - laid if laid < 0 else 0
        tiles = track.tile_spaces() & ~(1 << lifted)
        for space in range(SPACES + 1 if tiles else 0):
            if tiles >> space & 1:
                if track.tile(space) > 0:
                    cheering |= 1 << space + to_square
                else:
                    booing |= 1 << space + to_square
        if cheering != self._cheering or booing != self._booing:
            self._cheering = cheering
            self._booing = booing
            self._loops.chart(self._routes, cheering, booing)
            changed = True
        if changed:
            self._restart()

    def solve(self) -> bool:
        """Work on the leg for a slice. Returns `solved`."""
        if not self.solved:
            self._cells[loops.BUDGET] = self._frames_a_slice
            self.solved = self._loops.search(self._cells, self._routes, loops.ROOT) != 0
        return self.solved

    def sample_legs(self, count: int) -> None:
        self._loops.sample(self._cells, self._routes, 0, count)
        self.legs += count

    def sample_races(self, count: int = _RACES_A_SLICE) -> None:
        self._loops.sample(self._cells, self._routes, 1, count)
        self.legs += count
        self.races += count

    def exact(self, place: int, racer: int) -> int:
        """Once solved: the chance to end the leg FIRST, SECOND or LAST, over WHOLE."""
        return self._count(loops.LEG, place, racer) // _GRAIN

    def race_ends(self) -> int:
        """Once solved: the chance that the race ends in this leg, over WHOLE."""
        count = 0
        for route in _ENDING_ROUTES:
            count += self._cells[loops.DEPARTURES + route] * self._routes[route * 32 + loops.ENDINGS]
        return count // _GRAIN

    def finishes(self, place: int, racer: int) -> int:
        """In how many of the races sampled the racer finished FIRST, SECOND or LAST."""
        return self._count(loops.FINISH, place, racer)

    def leg_chance(self, place: int, racer: int) -> int:
        """A racer's chance to end the leg in a place, in thousandths. It is sampled until `solved`."""
        if self.solved:
            return thousandths(self.exact(place, racer), WHOLE)
        return thousandths(self._count(loops.SAMPLED_LEG, place, racer), self.legs)

    def race_chance(self, place: int, racer: int) -> int:
        """A racer's chance to finish the race in a place, in thousandths, from the races sampled."""
        return thousandths(self.finishes(place, racer), self.races)

    def landings(self, space: int) -> int:
        """How many rolls land on a space in this leg, in thousandths. It is sampled until `solved`."""
        tally = (loops.DEPARTURES if self.solved else loops.SAMPLED_DEPARTURES) + 2 * loops.FIRST_SQUARE - 2
        count = 0
        for pips in range(1, 4 if space else 0):
            if space > pips:
                count += self._cells[tally + 2 * (space - pips)]
            if space + pips <= SPACES:
                count += self._cells[tally + 2 * (space + pips) + 1]
        return thousandths(count // _GRAIN // 2, WHOLE // 2) if self.solved else count * 333 // self.legs

    def _count(self, tally: int, place: int, racer: int) -> int:
        cells = self._cells
        if place == LAST:
            return cells[tally + racer * 8 + loops.LAST]
        count = 0
        for other in range(RACERS):
            count += cells[tally + (racer * 8 + other if place == FIRST else other * 8 + racer)]
        return count

    def _restart(self) -> None:
        self.restarts += 1
        self.solved = False
        self.legs = self.races = 0
        cells = self._cells
        for cell in range(8 * RACERS):
            cells[cell] = 0
        for cell in range(loops.SAMPLED_LEG, loops.CELLS):
            cells[cell] = 0
        root = loops.ROOT
        for depth in range(loops.FRAMES - 1):
            cells[root + depth * loops.FRAME + loops.STEP] = 0
        for camel in range(CAMELS):
            key = self._keys[camel]
            to = root + (camel if camel < RACERS else camel - RACERS + loops.BLACK)
            while to > root and cells[to - 1] > key:
                cells[to] = cells[to - 1]
                to -= 1
            cells[to] = key
        left = 0
        for die in range(RACERS + 1):
            left += ~self._dice_out >> die & 1
        cells[root + loops.DICE] = (self._dice_out ^ 63) << 3
        cells[root + loops.LEFT] = left
        cells[root + loops.SHARE] = WHOLE * _GRAIN // (6 * left)
        cells[loops.SEED] = _FIRST_SEED


def thousandths(count: int, whole: int) -> int:
    """A share in thousandths, rounded down. Only a count of 0 gives 0."""
    return max(count * 1000 // whole, 1) if count else 0
