"""`pyramid roll`: rolls any dice, or draws their exact odds."""

import argparse
import json
import os
import re
import sys
from collections.abc import Sequence
from fractions import Fraction

from pyramid_rules.dice import Dice

from ..._dice import totals
from ..._dice.notation import Throw, read_throw
from ..._system.errors import InputError
from ..output import print_table

_BAR_CELLS = 40
_MOST_ROWS = 101  # so that a d100 has one for each face
_STARTS_WITH_MINUS = re.compile(r"-(?!-|h$)")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "dice", nargs="+", metavar="DICE", help="such as d20, 2d6+3, d%%, 2d20kh, 4d6-L or '2d8 - d4 + 1'"
    )
    parser.add_argument("--times", type=int, metavar="N", help="roll this many times")
    parser.add_argument("--seed", type=int, metavar="N", help="the same seed gives the same rolls")
    parser.add_argument("--odds", action="store_true", help="draw each total's exact chance instead")
    parser.add_argument("--json", action="store_true", help="print the totals or the chances as JSON")


def protect(argv: Sequence[str]) -> list[str]:
    """A space in front keeps the `-L` of `4d6 -L` from being taken for an option."""
    return [f" {word}" if _STARTS_WITH_MINUS.match(word) else word for word in argv]


def run(args: argparse.Namespace) -> int:
    throw = read_throw(" ".join(args.dice))
    if args.odds:
        if args.times is not None:
            raise InputError("--odds rolls nothing, so it does not go with --times")
        chances = totals.chances(throw)
        if args.json:
            print(json.dumps({"chances": {str(total): str(chance) for total, chance in chances.items()}}))
        else:
            _draw(throw, chances)
        return 0
    dice = Dice(os.urandom(32) if args.seed is None else str(args.seed).encode())
    rolls = totals.rolls(throw, 1 if args.times is None else args.times, dice)
    if args.json:
        print(json.dumps({"totals": [total for total, _ in rolls]}))
        return 0
    for total, faces in rolls:
        parts = [totals.shown_faces(pool, each) for pool, each in zip(throw.pools, faces, strict=True)]
        print(total if throw.dice == 1 and not throw.modifier else f"{total} = {throw.spelt(parts)}")
    return 0


def _draw(throw: Throw, chances: dict[int, Fraction]) -> None:
    lowest, highest = min(chances), max(chances)
    step = -(-len(chances) // _MOST_ROWS)
    spans = [range(first, min(first + step, highest + 1)) for first in range(lowest, highest + 1, step)]
    shares = [sum((chances[total] for total in span), Fraction()) for span in spans]
    block = "\u2588" if (sys.stdout.encoding or "").lower().startswith("utf") else "#"
    rows, at_least, likeliest = [], Fraction(1), max(shares)
    for span, share in zip(spans, shares, strict=True):
        name = f"{span[0]} to {span[-1]}" if len(span) > 1 else str(span[0])
        rows.append(
            (name, _percent(share), _percent(at_least), block * round(share / likeliest * _BAR_CELLS))
        )
        at_least -= share
    mean = sum(total * chance for total, chance in chances.items())
    print(f"{throw}: from {lowest} to {highest}, and {float(mean):.2f} on average")
    print_table(("Total", "Chance", "At least", ""), rows, ("Total", "Chance", "At least"))


def _percent(chance: Fraction) -> str:
    """Only a certainty reads 100, and nothing possible reads 0."""
    text = f"{float(chance):.2%}"
    return "<0.01%" if text == "0.00%" else ">99.99%" if text == "100.00%" and chance < 1 else text
