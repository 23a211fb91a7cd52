"""`pyramid sets`: puts the owner's sets of dice on the device, or gives a past game its title."""

import argparse
import json
from dataclasses import replace
from pathlib import Path

from ..._api.device import connect
from ..._games.any_dice.set_file import read_sets
from ..._games.any_dice.set_line import write_set
from ..._games.any_dice.sets import DiceSet
from ..._games.any_dice.stored import block_of, sets_of
from ..._games.snapshot import as_json
from ..._library.changes import set_title
from ..._library.library import editing
from ..._records.header import read_title
from ..._system.errors import DeviceError, InputError
from ..._text.phrases import counted, printable
from ..._text.words import Words, fold, unknown
from .. import library_options as options
from ..output import print_table


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files",
        nargs="*",
        type=Path,
        metavar="FILE",
        help="TOML files of sets to add, each replacing any of its name; with none, it lists them",
    )
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--check", action="store_true", help="only read the files, with no device")
    mode.add_argument("--remove", action="append", metavar="NAME", help="take a set off; may be repeated")
    mode.add_argument("--clear", action="store_true", help="take all the device's sets off first")
    mode.add_argument(
        "--title",
        nargs=2,
        metavar=("ID", "TITLE"),
        help='name a past game of Any dice instead; "" takes that back',
    )
    options.add_port(parser)
    options.add_library(parser)
    options.add_json(parser)


def run(args: argparse.Namespace) -> int:
    if args.title:
        _give_title(args)
        return 0
    if args.check and not args.files:
        raise InputError("give the files to check")
    sets = _by_name([each for path in args.files for each in read_sets(path)])
    block_of(list(sets.values()))  # refuses too many before the port is opened
    if not args.check:
        sets = _update_device(args, sets)
    if args.json:
        print(json.dumps([as_json(each) for each in sets.values()]))
    elif sets:
        rows = [
            (each.name(), write_set(replace(each, title=None)).removeprefix("set ")) for each in sets.values()
        ]
        print_table(("Name", "Dice"), rows)
        if not args.check:
            print(f"\n{counted(len(sets), 'set')} on the device, under Any dice, Change dice, more dice.")
    else:
        print("The device has no sets of yours. To add some: pyramid sets FILE.toml")
    return 0


def _by_name(sets: list[DiceSet]) -> dict[str, DiceSet]:
    return {fold(each.name()): each for each in sets}


def _update_device(args: argparse.Namespace, added: dict[str, DiceSet]) -> dict[str, DiceSet]:
    with connect(args.port) as pyramid:
        try:
            before = _by_name(sets_of(pyramid._sets()))
        except DeviceError as error:
            if "('bad')" not in str(error):
                raise
            raise DeviceError(
                "the device's firmware is too old to hold sets of dice: run 'make flash'"
            ) from None
        for name in args.remove or ():
            if fold(name) not in before:
                raise unknown("set", name, [each.name() for each in before.values()])
        gone = set(before) if args.clear else set(map(fold, args.remove or ()))
        sets = {name: each for name, each in before.items() if name not in gone} | added
        if sets != before:
            pyramid._put_sets(block_of(list(sets.values())))
    return sets


def _give_title(args: argparse.Namespace) -> None:
    game_id, typed = args.title
    if args.files:
        raise InputError("--title takes an id and a title, which needs quotes if it has spaces")
    title = read_title(Words([typed])) if typed.strip() else None
    with editing(options.library_of(args)) as listing:
        path = listing.find(game_id)
        set_title(listing, path, title)
    plain = printable(f"{path.stem}: {title or 'no title of its own'}")
    print(json.dumps({"id": path.stem, "title": title}) if args.json else plain)
