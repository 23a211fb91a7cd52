"""Pearson's chi-squared test of each die against its equally likely faces."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from .summary import GameSummary

SIGNIFICANCE = 0.01
LEAST_EXPECTED = 5  # rolls of each face, below which the chi-squared approximation is poor


@dataclass(frozen=True)
class DieTest:
    game: str
    die: str
    counts: dict[str, int]
    expected: dict[str, float]
    chi_squared: float
    p_value: float | None  # the chance that a fair die looks at least this uneven; None with too few rolls
    suspicious: bool  # whether the p-value is too low, given the number of dice tested

    @property
    def rolls(self) -> int:
        return sum(self.counts.values())


def chi_squared_tail(statistic: float, degrees: int) -> float:
    """The chance of a statistic at least this large, by the incomplete gamma function's recurrence."""
    half = statistic / 2
    if half <= 0:
        return 1.0
    tail, shape = (math.erfc(math.sqrt(half)), 0.5) if degrees % 2 else (0.0, 0.0)
    while shape < degrees / 2:
        tail += math.exp(shape * math.log(half) - half - math.lgamma(shape + 1))
        shape += 1
    return min(tail, 1.0)


def check_dice(games: Iterable[GameSummary]) -> list[DieTest]:
    counts: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    faces = {}
    for game in games:
        rolled_in = "any-dice" if game.cardboard else game.game
        for die, rolled in game.rolls.items():
            counts[rolled_in, die].update(rolled)
            faces[rolled_in, die] = game.dice[die]
    expected = {
        key: {
            face: counts[key].total() * sides / len(faces[key]) for face, sides in Counter(faces[key]).items()
        }
        for key in sorted(counts)
    }
    testable = [key for key, shares in expected.items() if min(shares.values()) >= LEAST_EXPECTED]
    tests = []
    for key, shares in expected.items():
        statistic = sum((counts[key][face] - share) ** 2 / share for face, share in shares.items())
        p_value = chi_squared_tail(statistic, len(shares) - 1) if key in testable else None
        # Among many fair dice one will look odd, so the threshold is shared out between them (Bonferroni).
        suspicious = p_value is not None and p_value < SIGNIFICANCE / len(testable)
        seen = {face: counts[key][face] for face in shares}
        game_name, die = key
        tests.append(DieTest(game_name, die, seen, shares, statistic, p_value, suspicious))
    return tests
