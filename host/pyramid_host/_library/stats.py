"""Wins and scores by player and game, and the dice's fairness."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict, dataclass

from .._text.words import fold
from .fairness import DieTest, check_dice
from .summary import GameSummary, Seat


@dataclass
class Standing:
    player: str
    game: str
    bot: bool
    named: bool
    played: int = 0
    wins: int = 0  # a shared win counts for each winner
    title: str = ""
    lowest_wins: bool = False
    mean_score: float | None = None  # of the games that had scores
    best_score: int | None = None


@dataclass(frozen=True)
class Stats:
    finished: int  # the games that count towards the standings
    unfinished: int  # games with players that have no result
    standings: list[Standing]
    dice: list[DieTest]

    def as_json(self) -> dict[str, object]:
        return asdict(self) | {"dice": [asdict(test) | {"rolls": test.rolls} for test in self.dice]}


def compute_stats(games: Sequence[GameSummary]) -> Stats:
    finished = [game for game in games if game.has_result]
    titles: dict[str, str] = {}  # the first spelling of each
    taken: defaultdict[tuple[tuple[str, str, bool], str, bool, bool], list[Seat]] = defaultdict(list)
    for game in finished:
        title = game.name  # scores are compared only between games of one title
        contest = game.game, titles.setdefault(fold(title), title), game.lowest_wins
        for seat in game.seats:
            taken[contest, fold(seat.name), seat.bot, seat.named].append(seat)
    ranked = sorted(
        (_standing(*contest, seats) for (contest, *_), seats in taken.items()),
        key=lambda row: (row.game, fold(row.title), row.lowest_wins, -row.wins, row.played, fold(row.player)),
    )
    unfinished = sum(1 for game in games if game.seats and not game.over)
    return Stats(len(finished), unfinished, ranked, check_dice(games))


def _standing(game: str, title: str, lowest_wins: bool, seats: list[Seat]) -> Standing:
    first, scores = seats[0], [seat.score for seat in seats if seat.score is not None]
    return Standing(
        first.name,
        game,
        first.bot,
        first.named,
        played=len(seats),
        wins=sum(seat.won for seat in seats),
        title=title,
        lowest_wins=lowest_wins,
        mean_score=round(sum(scores) / len(scores), 4) if scores else None,
        best_score=(min if lowest_wins else max)(scores, default=None),
    )
