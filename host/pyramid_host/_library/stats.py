"""Wins by player and game, and the dice's fairness."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass

from .._words import fold
from .fairness import DieTest, check_dice
from .summary import GameSummary


@dataclass
class Standing:
    player: str
    game: str
    bot: bool
    named: bool
    played: int = 0
    wins: int = 0  # a shared win counts for each winner


@dataclass(frozen=True)
class Stats:
    finished: int  # the games that count towards the standings
    unfinished: int  # games with players that have no result
    standings: list[Standing]
    dice: list[DieTest]

    def as_json(self) -> dict[str, object]:
        return asdict(self) | {"dice": [asdict(test) | {"rolls": test.rolls} for test in self.dice]}


def compute_stats(games: Sequence[GameSummary]) -> Stats:
    finished = [game for game in games if game.winners]
    standings: dict[tuple[str, str, bool, bool], Standing] = {}
    for game in finished:
        for seat in game.seats:
            key = (game.game, fold(seat.name), seat.bot, seat.named)
            if key not in standings:
                standings[key] = Standing(seat.name, game.game, seat.bot, seat.named)
            standings[key].played += 1
            standings[key].wins += seat.won
    ranked = sorted(standings.values(), key=lambda row: (row.game, -row.wins, row.played, fold(row.player)))
    unfinished = sum(1 for game in games if game.seats and not game.over)
    return Stats(len(finished), unfinished, ranked, check_dice(games))
