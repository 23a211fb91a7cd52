"""`pyramid stats`: wins by player and game, and how fair the dice were."""

import argparse
import json

from .._games import GAMES
from .._library.fairness import LEAST_EXPECTED, SIGNIFICANCE, DieTest
from .._library.stats import Standing, Stats, compute_stats
from .._wording import counted
from . import _library_options as options
from ._output import print_table


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_selection(parser)
    options.add_json(parser)


def run(args: argparse.Namespace) -> int:
    library = options.library_of(args)
    games = options.chosen_games(library, args)
    stats = compute_stats(games)
    if args.json:
        print(json.dumps(stats.as_json()))
    elif games:
        _print_wins(stats)
        _print_dice(stats.dice)
    else:
        print(options.no_games(library, args))
    return 0


def _print_wins(stats: Stats) -> None:
    left_out = f" ({stats.unfinished:,} unfinished, not counted)" if stats.unfinished else ""
    print(f"Wins in {counted(stats.finished, 'finished game')}{left_out}")
    if stats.standings:
        print()
        headings = ("Game", "Player", "Played", "Wins", "Share")
        print_table(headings, map(_wins_row, stats.standings), right_aligned=["Played", "Wins", "Share"])
    if not all(row.named or row.bot for row in stats.standings):
        print("\nTo say who had an unnamed seat: pyramid names --game ID NAME...")


def _wins_row(row: Standing) -> tuple[str, ...]:
    label = row.player + (" (bot)" if row.bot else "" if row.named else " (unnamed)")
    return GAMES[row.game].title, label, str(row.played), str(row.wins), f"{row.wins / row.played:.0%}"


def _print_dice(tests: list[DieTest]) -> None:
    if not tests:
        return
    print("\nDice\n")
    headings = ("Game", "Die", "Rolls", "p", "Verdict", "Faces")
    print_table(headings, map(_die_row, tests), right_aligned=["Rolls", "p"])
    print(
        "\np is the chance that a fair die would look at least this uneven, by the\n"
        f"chi-squared test, which needs {LEAST_EXPECTED} rolls a face. Fair dice are called suspicious\n"
        f"in at most about {SIGNIFICANCE:.0%} of libraries."
    )


def _die_row(test: DieTest) -> tuple[str, ...]:
    faces = ", ".join(f"{face}: {count}" for face, count in test.counts.items())
    if test.p_value is None:
        chance, verdict = "-", "too few rolls"
    else:
        chance = "<0.001" if test.p_value < 0.001 else f"{test.p_value:.3f}"
        verdict = "SUSPICIOUS" if test.suspicious else "looks fair"
    return GAMES[test.game].title, test.die, str(test.rolls), chance, verdict, faces
