"""Options that `play` and `simulate` share."""

import argparse
from contextlib import suppress
from pathlib import Path
from random import Random

from .._games import DEALT_GAMES, GameKind
from .._play.lineup import BOTS
from .._play.own_bots import is_file, split_files
from .._records import header
from .._system.errors import InputError
from .._text.namelist import names_in_arguments
from .._text.words import Words

USUAL_PLAYERS = 4


def add_lineup_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--bots",
        nargs="+",
        metavar="A,B",
        help="'random', 'sensible', Camel Up's 'strong' or your own FILE.py, repeated to fill the seats"
        " (default: sensible)",
    )
    parser.add_argument(
        "--seed", type=int, metavar="N", help="fixes every roll and shuffle (default: a new one)"
    )
    parser.add_argument(
        "--rule",
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="a house rule, such as spoon=30; may be repeated",
    )
    parser.add_argument("--data", type=Path, metavar="FILE", help="your own deck or board, as a TOML file")
    parser.add_argument(
        "--late",
        action="append",
        default=[],
        metavar="CAMP",
        help="in Bikepacking, the last seat joins at this camp, such as camp-1; repeat it for more seats",
    )


def read_game(word: str | None) -> GameKind:
    if word is None:
        raise InputError(f"name a game: {', '.join(DEALT_GAMES)}")
    return header.read_game(Words([word]))


def reclaim_game(args: argparse.Namespace, *lists: list[str] | None) -> None:
    """In `--bots random camel-up`, the list has taken the game's name along with its own words."""
    for words in lists:
        if args.game is None and words and len(words) > 1:
            with suppress(InputError):
                read_game(words[-1])
                args.game = words.pop()


def read_bots(arguments: list[str] | None) -> list[str]:
    known = list(BOTS)
    if arguments and any(".py" in argument.lower() for argument in arguments):
        words = [word for argument in arguments for word in split_files(argument, known)]
    else:
        words = [word for name in names_in_arguments(arguments or ["sensible"]) for word in name.split()]
    if not words:
        raise InputError(f"--bots needs at least one of: {', '.join(known)}")
    known.append("FILE.py")
    return [word if is_file(word) else known[Words([word]).choice("bot", known)] for word in words]


def check_players(kind: GameKind, count: int) -> None:
    kind.check_dealt()
    header.level_for(kind, len(kind.levels) - 1, count, ())


def read_seed(args: argparse.Namespace) -> int:
    return Random().randrange(10**9) if args.seed is None else int(args.seed)
