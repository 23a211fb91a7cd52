"""The board's solver on the computer: compiled if the `fast` extra is installed, with the same results."""

import os
from array import array
from ctypes import c_int32
from functools import cache
from typing import Any

from pyramid_rules.camel_up import odds_search
from pyramid_rules.camel_up.odds import Solver
from pyramid_rules.camel_up.track import RACERS, SPACES


@cache
def _compiled_loops() -> Any:
    try:
        from .compiled import compile_loops
    except ImportError:  # numba is absent, or does not go with the numpy that is here
        return None
    return compile_loops()


class HostSolver(Solver):
    _frames_a_slice = 1 << 29  # no key is waiting, so one slice is the whole leg

    def __init__(self, brief: bool = False) -> None:
        """`brief` work is done sooner in plain Python than numba can be loaded."""
        super().__init__()
        loops = None if brief or os.environ.get("PYRAMID_FAST") == "0" else _compiled_loops()
        self.compiled = loops is not None
        if loops:
            self._loops = loops
            self._cells, self._routes = map(_for_c, (self._cells, self._routes))

    def forget(self) -> None:
        """Have the next `follow` start again, even in the same position."""
        self._dice_out = -1

    def podiums(self) -> list[list[int]]:
        """By the leg's first racer and then its second, the weight of that result. Sampled until `solved`."""
        tally = odds_search.LEG if self.solved else odds_search.SAMPLED_LEG
        return [list(self._cells[at : at + RACERS]) for at in range(tally, tally + 8 * RACERS, 8)]

    def all_landings(self) -> list[float]:
        """By space, how many rolls land there in the rest of the leg, on average."""
        tally, whole = odds_search.SAMPLED_DEPARTURES, 3 * self.legs
        if self.solved:
            tally, whole = odds_search.DEPARTURES, sum(map(sum, self.podiums()))
        first = tally + 2 * odds_search.FIRST_SQUARE
        departures = self._cells[first : first + 2 * SPACES]
        forward, backward = [0] * 4 + list(departures[::2]), [0, *departures[1::2]]
        return [
            (sum(forward[at : at + 3]) + sum(backward[at + 1 : at + 4])) / whole for at in range(SPACES + 1)
        ]


def _for_c(table: Any) -> Any:
    return (c_int32 * len(table)).from_buffer(array("i", table))
