"""Camel Up's odds and hints, for programs."""

import os
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

from .._games.camel_up.analysis import chances, hint_table
from .._games.camel_up.analysis.hints import hints as weigh_actions
from .._games.camel_up.position import COLOURS, parse_position
from .._records.reader import read_record
from .._system.errors import InputError
from .game import Game


@dataclass(frozen=True)
class Odds:
    first: dict[str, Fraction]  # by colour, as are the next two
    second: dict[str, Fraction]
    last: dict[str, Fraction]
    race_ends: Fraction
    facts: dict[str, object]  # what `pyramid odds --json` prints


@dataclass(frozen=True)
class Hint:
    move: str
    worth: float
    exact: bool
    value: float


def odds(position: str) -> Odds:
    """The exact odds of a leg, from a position such as '1:RG 2:B 3:YP 15:K 16:W'."""
    if not isinstance(position, str):
        raise InputError(f"a position is text, such as a view's 'position', not a {type(position).__name__}")
    leg = chances.leg_odds(parse_position(position))
    first, second, last = (dict(zip(COLOURS, by, strict=False)) for by in (leg.first, leg.second, leg.last))
    return Odds(first, second, last, leg.race_ends, leg.facts())


def hints(game: Game | str | os.PathLike[str]) -> list[Hint]:
    """Every action open to the next player of a game or a record's file, best first. None once it is over."""
    if isinstance(game, Game):
        kind, rules, names = game._lineup.kind, game._dealer.rules, game._dealer.names
    else:
        record, table = read_record(Path(game))
        kind, rules, names = record.kind, table.rules, table.names
    if kind.slug != "camel-up":
        raise InputError(f"hints are for Camel Up, and this is a game of {kind.title}")
    if not rules.seats():
        raise InputError(hint_table.why_no_hint(rules))
    return [Hint(hint.spelling, hint.worth, hint.exact, hint.value) for hint in weigh_actions(rules, names)]
