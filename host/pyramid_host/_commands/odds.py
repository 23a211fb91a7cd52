"""`pyramid odds`: the exact odds of a Camel Up leg."""

import argparse
import json

from .._errors import InputError

_MOST_RACES = 1_000_000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "position",
        nargs="+",
        metavar="POSITION",
        help="stacks from the bottom up, tiles, and the dice still in the pyramid, "
        "as in '1:RG 2:B 3:YP 15:K 16:W 6:+ dice=RGBYPX' (K is black, W white, X the grey die)",
    )
    parser.add_argument("--races", type=int, metavar="N", help="also estimate the whole race from N samples")
    parser.add_argument("--json", action="store_true", help="print exact fractions, as JSON")


def run(args: argparse.Namespace) -> int:
    from .._games.camel_up import chances
    from .._games.camel_up.position import parse_position

    if args.races is not None and not 1 <= args.races <= _MOST_RACES:
        raise InputError(f"--races must be from 1 to {_MOST_RACES:,}, not {args.races}")
    position = parse_position(" ".join(args.position))
    leg = chances.leg_odds(position)
    race = chances.race_estimate(position, args.races) if args.races else None
    if args.json:
        print(json.dumps(leg.facts() | ({"race_estimate": race.facts()} if race else {})))
    else:
        from .._games.camel_up.odds_table import print_odds

        print_odds(position, leg, race)
    return 0
