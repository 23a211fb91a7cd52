"""The solver's answers for a position, as fractions."""

from dataclasses import dataclass, replace
from fractions import Fraction

from pyramid_rules.camel_up.odds import WHOLE
from pyramid_rules.camel_up.track import FIRST, LAST, RACERS, SECOND
from pyramid_rules.game import NOBODY

from ..position import ALL_DICE, COLOURS, LETTERS, Position, parse_position
from .solver import HostSolver

Chances = list[Fraction]  # by racer


@dataclass(frozen=True)
class LegOdds:
    first: Chances
    second: Chances
    last: Chances
    race_ends: Fraction

    def facts(self) -> dict[str, object]:
        places = {"first": self.first, "second": self.second, "last": self.last}
        facts = {place: dict(zip(LETTERS, map(str, odds), strict=False)) for place, odds in places.items()}
        return {**facts, "race_ends": str(self.race_ends)}


@dataclass(frozen=True)
class RaceEstimate:
    races: int
    wins: Chances
    loses: Chances

    def facts(self) -> dict[str, object]:
        ends = {"wins": self.wins, "loses": self.loses}
        facts = {end: dict(zip(LETTERS, map(float, odds), strict=False)) for end, odds in ends.items()}
        return {"races": self.races, **facts}


def leg_odds(position: Position, brief: bool = False) -> LegOdds:
    """`brief` says that the process has too little else to solve for `fast` to repay its loading."""
    if position.decided():
        first, second, *_, last = _standing(position)
        return LegOdds(first, second, last, Fraction(position.race_over()))
    solver = _solver_at(position, brief)
    solver.solve()
    first, second, last = (
        [Fraction(solver.exact(place, racer), WHOLE) for racer in range(RACERS)]
        for place in (FIRST, SECOND, LAST)
    )
    return LegOdds(first, second, last, Fraction(solver.race_ends(), WHOLE))


def race_estimate(position: Position, races: int, brief: bool = False) -> RaceEstimate:
    if position.race_over():
        first, *_, last = _standing(position)
        return RaceEstimate(races, first, last)
    if position.decided():  # the leg has ended, so its tiles and dice go back (C17)
        position = replace(position, tiles={}, dice=ALL_DICE)
    solver = _solver_at(position, brief)
    solver.sample_races(races)
    wins, loses = (
        [Fraction(solver.finishes(place, racer), races) for racer in range(RACERS)] for place in (FIRST, LAST)
    )
    return RaceEstimate(races, wins, loses)


def _solver_at(position: Position, brief: bool) -> HostSolver:
    solver = HostSolver(brief)
    solver.follow(position.rules())
    return solver


def _standing(position: Position) -> list[Chances]:
    """For each place from the first, a certainty for the racer that holds it now."""
    rules = position.rules()
    places = []
    holder = NOBODY
    for _ in range(RACERS):
        holder = rules.behind(holder)
        places.append([Fraction(racer == holder) for racer in range(RACERS)])
    return places


def table_odds(position: str) -> dict[str, dict[str, float]]:
    """The leg's odds as the table screen takes them."""
    leg = leg_odds(parse_position(position))
    places = {"first": leg.first, "second": leg.second, "last": leg.last}
    return {place: dict(zip(COLOURS, map(float, row), strict=False)) for place, row in places.items()}
