"""`pyramid odds`: the exact odds of a Camel Up leg."""

import argparse
import json
import os
from typing import TYPE_CHECKING

from ..._system.errors import InputError
from ..._text.words import MOST_LETTERS
from ..record_argument import RECORD_HELP, add_record_options, find_record, read_up_to

if TYPE_CHECKING:
    from ..._games.camel_up.position import Position

_MOST_RACES = 1_000_000
_BRIEF_RACES = 5000  # these and a leg take less time in plain Python than loading numba does


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "position",
        nargs="+",
        metavar="POSITION",
        help="stacks from the bottom up, tiles, and the dice still in the pyramid, "
        "as in '1:RG 2:B 3:YP 15:K 16:W 6:+ dice=RGBYPX' (K is black, W white, X the grey die); "
        f"or else {RECORD_HELP}",
    )
    add_record_options(parser)
    parser.add_argument("--races", type=int, metavar="N", help="also estimate the whole race from N samples")
    parser.add_argument("--json", action="store_true", help="print exact fractions, as JSON")


def run(args: argparse.Namespace) -> int:
    from ..._games.camel_up.analysis import chances

    if args.races is not None and not 1 <= args.races <= _MOST_RACES:
        raise InputError(f"--races must be from 1 to {_MOST_RACES:,}, not {args.races}")
    position = _read_position(args)
    brief = (args.races or 0) <= _BRIEF_RACES
    leg = chances.leg_odds(position, brief)
    race = chances.race_estimate(position, args.races, brief) if args.races else None
    if args.json:
        print(json.dumps(leg.facts() | ({"race_estimate": race.facts()} if race else {})))
    else:
        from ..._games.camel_up.analysis.odds_table import print_odds

        print_odds(position, leg, race)
    return 0


def _read_position(args: argparse.Namespace) -> "Position":
    from pyramid_rules.camel_up.rules import PYRAMID, SETTING

    from ..._games.camel_up.position import Position, parse_position

    typed = " ".join(args.position)
    if not os.path.isfile(typed) and (
        ":" in typed or "=" in typed or not 0 < len(typed.strip()) <= MOST_LETTERS
    ):
        if args.at is not None:
            raise InputError("--at takes a line of a record, and this is a position")
        return parse_position(typed)
    try:
        path = find_record(typed, args.library)
    except InputError as error:
        raise InputError(f"not a position such as '1:RG 2:B 3:YP 15:K 16:W', {error}") from None
    record, table = read_up_to(path, args.at)
    if record.game != "camel-up":
        raise InputError(f"{path}: odds are for Camel Up, and this is a game of {record.kind.title}")
    if table.rules.level() == PYRAMID or table.rules.phase() == SETTING:
        raise InputError(f"{path}: the camels are not on a track; odds need a 'start' line")
    return Position.of(table.rules)
