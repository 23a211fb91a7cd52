"""`pyramid roll`: rolls any dice, or draws their exact odds."""

import argparse
import json
import os
import re
import sys
from collections.abc import Sequence
from fractions import Fraction
from itertools import groupby

from pyramid_rules.dice import Dice

from ..._dice import odds, totals
from ..._dice.notation import read_throw
from ..._dice.throw import DIGITS, Throw
from ..._system.errors import InputError
from ..._text.phrases import counted
from ..output import print_table

_BAR_CELLS = 40
_MOST_ROWS = 101  # so that a d100 has one for each face
_STARTS_WITH_MINUS = re.compile(r"-(?!-|h$)")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "dice",
        nargs="+",
        metavar="DICE",
        help="such as d20, 2d6+3, d%%, 4d6kh3, '6d10>=7' or '(d6+2)*3'",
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
    notes = [
        f"d{kind} is {len(kind)} d6 read as digits, from {'1' * len(kind)} to {kind}. "
        f"For one die of {kind} sides, write d0{kind}."
        for kind in DIGITS
        if any(pool.kind == kind for pool in throw.pools())
    ]
    answer: dict[str, object] = {}
    if args.odds:
        if args.times is not None:
            raise InputError("--odds rolls nothing, so it does not go with --times")
        chances = odds.chances(throw)
        if args.json:
            answer["chances"] = {str(total): str(chance) for total, chance in chances.items()}
        else:
            _draw(throw, chances)
        if cuts := {str(pool): odds.most_explosions(pool) for pool in throw.pools() if pool.explode}:
            answer["cut_off"] = cuts
        notes += [
            f"Each die of {pool} is cut off after {counted(most, 'explosion')}. "
            f"At most one in {odds.RARE:,} would go on."
            for pool, most in cuts.items()
        ]
    else:
        dice = Dice(os.urandom(32) if args.seed is None else str(args.seed).encode())
        rolls = totals.rolls(throw, 1 if args.times is None else args.times, dice)
        if args.json:
            answer["totals"] = [total for total, _ in rolls]
        else:
            for total, landed in rolls:
                working = totals.working(throw, landed)
                print(total if working == f"[{total}]" else f"{total} = {working}")
    if args.json:
        print(json.dumps(answer | ({"notes": notes} if notes else {})))
    elif notes:
        print(*notes, sep="\n")
    return 0


def _draw(throw: Throw, chances: dict[int, Fraction]) -> None:
    lowest, highest = min(chances), max(chances)
    step = 1 if len(chances) <= _MOST_ROWS else -(-(highest - lowest + 1) // _MOST_ROWS)
    spans = [list(span) for _, span in groupby(chances, lambda total: (total - lowest) // step)]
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
