"""`pyramid play`: a whole game in the terminal, for people and bots."""

import argparse
import os
import shlex
from datetime import datetime
from itertools import count, cycle
from pathlib import Path

from ..._games import DEALT_GAMES, GameKind
from ..._play.lineup import Lineup
from ..._play.own_bots import BotError, is_file
from ..._system.errors import InputError
from ..._text.namelist import names_in_arguments
from ..._text.words import add_name, fold, shown
from .. import lineup_options as options


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", nargs="?", metavar="GAME", help=", ".join(DEALT_GAMES))
    parser.add_argument(
        "--players",
        nargs="+",
        metavar="N|NAMES",
        help="how many seats, of which the first is yours (default: 4); or each seat's person or bot,"
        " as in Ana,sensible,mine.py. Bots fill any more seats that the game needs",
    )
    parser.add_argument("--watch", action="store_true", help="give every seat to a bot")
    options.add_lineup_arguments(parser)
    parser.add_argument("--save", type=Path, metavar="FILE", help="keep the game's record in this new file")
    parser.add_argument("--resume", type=Path, metavar="FILE", help="go on with a game that was left")


def run(args: argparse.Namespace) -> int:
    from ..._play.sitting import Sitting, resume
    from ..._play.terminal import Quit, Terminal

    options.reclaim_game(args, args.players, args.bots)
    if args.save and args.save != args.resume:
        _check_new_file(args.save)
    if args.resume:
        if args.players or args.watch or args.rule or args.late or args.data:
            raise InputError("--resume takes the players and the rules from its file")
        sitting = resume(args.resume, options.read_seed(args), options.read_bots(args.bots))
        if args.seed is not None and not sitting.opening:
            raise InputError("--resume takes this game's seed from its file")
        if args.game and options.read_game(args.game).slug != sitting.lineup.game:
            raise InputError(f"{args.resume}: this is a game of {sitting.lineup.game}")
    else:
        sitting = Sitting(_lineup(options.read_game(args.game), args), options.read_seed(args))

    sitting.load_own_bots()
    named = args.save or args.resume
    path = named or _spare_path(sitting.lineup.game)

    def keep_place() -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        sitting.save(path)

    go_on = f"pyramid play --resume {shlex.quote(str(path))}"
    terminal = Terminal(sitting)
    try:
        terminal.play(keep_place)
    except (Quit, KeyboardInterrupt):
        terminal.hide_cards()
        if sitting.dealer.finished() or not path.exists():
            raise
        print(f"The game is saved. To go on: {go_on}")
        return 0
    except BotError as error:
        terminal.hide_cards()
        if not named and all(sitting.lineup.bots):
            raise
        keep_place()
        raise InputError(f"{error}. The game is saved; to go on: {go_on}") from None
    finally:
        if named and sitting.dealer.finished():
            keep_place()
    if named:
        print(f"The record is in {path}")
    else:
        path.unlink(missing_ok=True)
    return 0


def _check_new_file(path: Path) -> None:
    if path.is_dir():
        raise InputError(f"{path}: --save needs a file's name, and this is a folder")
    if path.exists():
        raise InputError(f"{path}: the file exists; choose another name, or go on with it by --resume")


def _spare_path(game: str) -> Path:
    """Where a game keeps its place when no file was named."""
    from ..._play.bot_files import state_folder

    name = f"{game}-{datetime.now():%Y%m%d-%H%M%S}-{os.getpid()}.txt"
    return state_folder() / "unfinished" / name


def _bot(seat: str, known: tuple[str, ...]) -> str:
    """The bot that a word of `--players` names, or nothing for a person."""
    return seat if is_file(seat) else fold(seat) if fold(seat) in known else ""


def _lineup(kind: GameKind, args: argparse.Namespace) -> Lineup:
    known = kind.dealer.BOTS
    try:
        total = int(" ".join(args.players or ()) or options.USUAL_PLAYERS)
        seats = [] if args.watch else ["Player"]
    except ValueError:
        seats = [" ".join(name.split()) for name in names_in_arguments(args.players)]
        total = max(len(seats), kind.levels[-1].fewest_seats)
        if args.watch and not all(_bot(seat, known) for seat in seats):
            raise InputError("--watch gives every seat to a bot, but --players names a person") from None
    options.check_players(kind, total)
    fillers = cycle(options.read_bots(args.bots))
    named = len(seats)
    seats += [next(fillers) for _ in range(total - named)]
    known = (*known, *seats[named:])  # the deal refuses a bot that this game lacks
    people: list[str] = []
    for seat in seats:
        if not seat.isprintable():
            raise InputError(f"the name '{shown(seat)}' has a character that cannot be shown")
        if not _bot(seat, known):
            add_name(people, seat)
    bot_names = (f"Bot{number}" for number in count(1) if f"bot{number}" not in map(fold, people))
    names = tuple(next(bot_names) if _bot(seat, known) else seat for seat in seats)
    bots = tuple(_bot(seat, known) for seat in seats)
    return Lineup(kind.slug, names, bots, tuple(args.rule), args.data, late=tuple(args.late))
