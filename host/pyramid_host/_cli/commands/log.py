"""`pyramid log`: adds the result of any game to the library."""

import argparse
import json
from collections.abc import Sequence
from itertools import islice

from ..._library.library import listing_of
from ..._library.logbook import log_result
from ..._library.results import outcome
from ..._records.result import with_winners
from ..._text.namelist import names_in_arguments
from ..._text.phrases import printable
from ..._text.words import fold
from .. import library_options as options
from ..output import warn
from ..result_arguments import read_result
from .date import parse_day

_TAKE_A_VALUE = ("--winner", "--date", "--correct", "--library")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("title", metavar="GAME", help="its title, such as Wingspan or 'King of Tokyo'")
    parser.add_argument("players", nargs="*", metavar="NAME[=SCORE]", help="up to 20, as in Olu=90 Priya=81")
    parser.add_argument("--lowest", action="store_true", help="the lowest score wins")
    ending = parser.add_mutually_exclusive_group()
    ending.add_argument(
        "--winner",
        action="append",
        default=[],
        metavar="NAME",
        help="who won, whatever the scores, which may then be left out; repeat it for a team",
    )
    ending.add_argument("--won", action="store_true", help="everyone won together")
    ending.add_argument("--lost", action="store_true", help="everyone lost together")
    parser.add_argument("--date", metavar="DATE", help="when it was played; default: today")
    parser.add_argument(
        "--correct", metavar="ID", help="replace that logged game, or 'last', as the same play"
    )
    options.add_library(parser)
    options.add_json(parser)


def protect(argv: Sequence[str]) -> list[str]:
    """Options go last, since `argparse` takes no more players after one."""
    plain: list[str] = []
    flags: list[str] = []
    words = iter(argv)
    for word in words:
        if word == "--":
            return list(argv)
        if word.startswith("--") or word == "-h":
            flags.append(word)
            if any(option.startswith(word) for option in _TAKE_A_VALUE):
                flags += islice(words, 1)
        else:
            plain.append(word)
    return plain + flags


def run(args: argparse.Namespace) -> int:
    library = options.library_of(args)
    games = listing_of(library).games
    people = {fold(seat.name) for game in games for seat in game.seats} | set(map(fold, args.winner))
    title, players = read_result([args.title, *args.players], {fold(game.name) for game in games}, people)
    seated = {fold(name) for name, _ in players}
    winners = [
        name
        for typed in args.winner
        for name in ([typed] if fold(typed) in seated else names_in_arguments([typed]))
    ]
    logged = log_result(
        library,
        title,
        with_winners(players, winners),
        ["everyone"] if args.won else winners,
        args.lost,
        args.lowest,
        None if args.date is None else parse_day(args.date),
        args.correct,
    )
    game = next(each for each in listing_of(library).records if each.id == logged.id)
    if args.json:
        print(json.dumps(game.as_json() | {"remarks": logged.remarks}))
        return 0
    print(printable(f"{game.name}, {game.played or 'date unknown'}: {outcome(game)} won."))
    print(printable(f"Players: {', '.join(seat.with_score for seat in game.seats)}"))
    print(f"Saved as {game.id}. To change it, log it again with --correct {game.id}")
    warn(logged.remarks)
    return 0
