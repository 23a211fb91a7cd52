"""What games add up to. Every sum is exact, so the order in which games finish cannot change a result."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from fractions import Fraction
from math import sqrt
from statistics import NormalDist

from ..lineup import AnyDealer, Lineup

CONFIDENCE = 0.95
_Z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)


def _shares() -> "defaultdict[int | str, Fraction]":
    return defaultdict(Fraction)


def _counts() -> "defaultdict[int | str, Counter[int]]":
    return defaultdict(Counter)


@dataclass
class Tally:
    stalled: int = 0
    shared: int = 0  # games with more than one winner
    lengths: Counter[int] = field(default_factory=Counter)  # finished games, by their number of turns
    wins: "defaultdict[int | str, Fraction]" = field(default_factory=_shares)  # by seat and by bot
    scores: "defaultdict[int | str, Counter[int]]" = field(default_factory=_counts)  # likewise
    winning_scores: Counter[int] = field(default_factory=Counter)
    margins: Counter[int] = field(default_factory=Counter)  # from the winner to the runner-up; 0 in a tie

    @property
    def finished(self) -> int:
        return self.lengths.total()

    def count(self, lineup: Lineup, dealer: AnyDealer) -> None:
        if not dealer.rules.over():
            self.stalled += 1
            return
        self.lengths[dealer.turns] += 1
        winners = [seat for seat in range(len(lineup.bots)) if dealer.rules.won(seat)]
        self.shared += len(winners) > 1
        for seat in winners:
            self.wins[seat] += Fraction(1, len(winners))
            self.wins[lineup.bots[seat]] += Fraction(1, len(winners))
        scores = [dealer.rules.score(seat) for seat in range(len(lineup.bots))]
        for seat, score in enumerate(scores):
            self.scores[seat][score] += 1
            self.scores[lineup.bots[seat]][score] += 1
        if winners:
            winning = scores.pop(winners[0])
            self.winning_scores[winning] += 1
            self.margins[min((abs(winning - score) for score in scores), default=0)] += 1

    def add(self, other: "Tally") -> None:
        self.stalled += other.stalled
        self.shared += other.shared
        self.lengths += other.lengths
        for winner, wins in other.wins.items():
            self.wins[winner] += wins
        for scorer, scores in other.scores.items():
            self.scores[scorer] += scores
        self.winning_scores += other.winning_scores
        self.margins += other.margins


def share_interval(wins: float, games: int) -> tuple[float, float]:
    """Wilson's score interval. Splitting ties lowers the variance, so there it errs on the wide side."""
    centre = wins + _Z**2 / 2
    reach = _Z * sqrt(wins * (games - wins) / games + _Z**2 / 4)
    return max(0.0, (centre - reach) / (games + _Z**2)), min(1.0, (centre + reach) / (games + _Z**2))


def mean(counts: Counter[int]) -> Fraction:
    return Fraction(sum(value * times for value, times in counts.items()), counts.total())


def mean_interval(counts: Counter[int]) -> tuple[float, float]:
    """By the normal approximation, which needs a few dozen values."""
    total, centre = counts.total(), mean(counts)
    variance = sum(times * (value - centre) ** 2 for value, times in counts.items()) / (total - 1)
    reach = _Z * sqrt(variance / total)
    return centre - reach, centre + reach


def median(counts: Counter[int]) -> float:
    total, seen = counts.total(), 0
    middle: list[int] = []
    for value in sorted(counts):
        middle += [value for rank in ((total - 1) // 2, total // 2) if seen <= rank < seen + counts[value]]
        seen += counts[value]
    return sum(middle) / 2
