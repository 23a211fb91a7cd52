"""`pyramid names`: sets the device's roster, names the seats of a past game, or renames a player."""

import argparse
import json
from collections.abc import Iterator

from ..._api.device import connect
from ..._library.library import editing
from ..._library.names import as_argument, roster_block
from ..._library.renaming import Renaming, end_renames, rename_player
from ..._records.reader import read_record
from ..._system.errors import InputError
from ..._text.namelist import names_in_arguments
from ..._text.phrases import counted, printable
from ..._text.words import fold, unknown
from .. import library_options as options
from ..output import print_table, warn

KEEP = "-"

_MOST_LISTED = 20


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "names",
        nargs="*",
        metavar="NAME",
        help="the whole roster, with spaces or commas between; with none, it is shown",
    )
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--add", action="store_true", help="add the names to the roster")
    mode.add_argument("--remove", action="store_true", help="take the names off the roster")
    mode.add_argument("--clear", action="store_true", help="empty the roster")
    mode.add_argument(
        "--game", metavar="ID", help=f"name that game's seats instead, in order; {KEEP} leaves one as it is"
    )
    mode.add_argument(
        "--rename", nargs=2, metavar=("OLD", "NEW"), help="rename or merge a player throughout the library"
    )
    options.add_port(parser)
    options.add_library(parser)
    options.add_json(parser)


def run(args: argparse.Namespace) -> int:
    if args.rename:
        _rename(args)
        return 0
    if args.game is not None:
        _name_seats(args)
        return 0
    if args.clear and args.names:
        raise InputError("--clear takes no names")
    if (args.add or args.remove) and not args.names:
        raise InputError(f"give the names to {'add' if args.add else 'remove'}")
    if not args.remove:
        roster_block(names_in_arguments(args.names))  # refuses a bad name before the port is opened
    with connect(args.port) as pyramid:
        before = pyramid.roster()
        if args.names or args.clear:
            pyramid.set_roster(_new_roster(list(before), args))
        roster = pyramid.roster()
    if added := [name for name in roster if fold(name) not in map(fold, before)]:
        ended = end_renames(options.library_of(args).folder, added)
        warn(f"new games of {name} will not be counted for {meant}" for name, meant in ended.items())
    if args.json:
        print(json.dumps([{"name": name, "panel": panel} for name, panel in roster.items()]))
        return 0
    if roster:
        print_table(("Name", "On the panel"), roster.items())
    else:
        print("The roster is empty. To fill it: pyramid names Ana Ben Cho")
    if gone := [name for name in before if fold(name) not in map(fold, roster)]:
        print(printable(f"No longer on the roster: {', '.join(gone)}"))
    return 0


def _new_roster(roster: list[str], args: argparse.Namespace) -> list[str]:
    typed = names_in_arguments(args.names)
    if args.add:
        return roster + [name for name in typed if fold(name) not in map(fold, roster)]
    if not args.remove:
        return typed
    if all(fold(name) in map(fold, roster) for name in args.names):
        typed = args.names  # a name that reads as a list, such as "Ana,", can be taken off too
    for name in typed:
        if fold(name) not in map(fold, roster):
            raise unknown("name", name, roster)
    return [name for name in roster if fold(name) not in map(fold, typed)]


def _name_seats(args: argparse.Namespace) -> None:
    library = options.library_of(args)
    path = library.find(args.game)
    if args.names:
        typed = names_in_arguments(args.names)
        library.name_seats(path.name, [None if name == KEEP else name for name in typed])
    record, _ = read_record(path)
    seats = record.names
    print(json.dumps(seats) if args.json else printable(f"{path.stem}: {', '.join(seats) or 'no seats'}"))


def _rename(args: argparse.Namespace) -> None:
    if args.names:
        raise InputError('--rename takes two names; put one with spaces in quotes, as in "Mary Jo"')
    with editing(options.library_of(args)) as listing:
        done = rename_player(listing, *args.rename)
    warn(f"skipped {problem}; correct it, then rename again" for problem in listing.unreadable.values())
    if args.json:
        print(json.dumps(done.as_json()))
    else:
        print(*map(printable, _told(done)), sep="\n")


def _told(done: Renaming) -> Iterator[str]:
    if not done.files:
        yield f"Nothing to change: every record already has {done.new}."
        return
    yield f"Renamed {done.old} to {done.new} in {counted(len(done.files), 'record')}:"
    yield from (f"  {path.name}" for path in done.files[:_MOST_LISTED])
    if others := done.files[_MOST_LISTED:]:
        yield f"  and {len(others):,} more"
    if done.merged_with:
        yield f"{done.new} already had {counted(done.merged_with, 'game')}, and the two are now one player."
    for copy in done.kept:
        yield f"{copy.stem} had to be spelt afresh; your own layout is kept as {copy.name}."
    if done.was_a_person and fold(done.old) != fold(done.new):
        old, new = as_argument(done.old), as_argument(done.new)
        yield f"Later games of {done.old} will count for {done.new}. To change the device's roster too, run:"
        yield f"  pyramid names --remove {old}"
        yield f"  pyramid names --add {new}"
