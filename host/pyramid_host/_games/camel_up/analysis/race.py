"""The camels' chances through a game of Camel Up, and the least likely thing that happened."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from pyramid_rules.camel_up.rules import PYRAMID, RACING, SETTING
from pyramid_rules.camel_up.track import FIRST

from ..position import COLOURS, Position
from .chances import table_odds
from .moves import Played, is_roll, steps_of
from .prospects import race_of
from .verdicts import EFFORT


@dataclass(frozen=True)
class Chances:
    race: dict[str, float]  # to win it, by colour
    leg: dict[str, dict[str, float]] | None  # as the table screen takes them; None once the race has ended


@dataclass(frozen=True)
class Upset:
    camel: str
    leg: int | None  # that it won, or None for the race
    chance: float  # its lowest before any roll
    moves: int  # how many had been made then


@dataclass(frozen=True)
class Race:
    chances: dict[int, Chances]  # by how many moves have been made, while camels are on the track
    upsets: list[Upset]  # each leg's winner and the race's, the least likely first


def race_story(record: Played, following: Callable[[int], None]) -> Race:
    leg_odds = cache(table_odds)
    chances: dict[int, Chances] = {}
    upsets = []
    before_rolls: list[int] = []
    leg_began = 0  # as an index of those
    for at, (move, before, after) in enumerate(steps_of(record)):
        if after.level() == PYRAMID or after.phase() == SETTING:
            continue
        following(at)
        chances[at + 1] = Chances(
            dict(zip(COLOURS, race_of(after, EFFORT.races)[0], strict=False)),
            leg_odds(str(Position.of(after))) if after.phase() == RACING else None,
        )
        if is_roll(move):
            before_rolls.append(at)
        if after.legs_ended() > before.legs_ended():
            camel = COLOURS[after.ranked(FIRST)]
            legs = ((leg["first"][camel], n) for n in before_rolls[leg_began:] if (leg := chances[n].leg))
            upsets.append(Upset(camel, after.legs_ended(), *min(legs)))
            leg_began = len(before_rolls)
            if after.phase() != RACING:
                upsets.append(Upset(camel, None, *min((chances[n].race[camel], n) for n in before_rolls)))
    return Race(chances, sorted(upsets, key=lambda upset: (upset.chance, upset.leg is not None)))
