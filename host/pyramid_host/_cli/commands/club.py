"""`pyramid club`: what the BG Stats file says that no record does, which is where and which game."""

import argparse
import json
import re

from ..._library.library import editing, listing_of
from ..._library.memory import Memory
from ..._library.titles import title_meant
from ..._system.errors import InputError
from ..._text.phrases import printable
from ..._text.words import fold, shown, tidy_text
from .. import library_options as options
from ..output import print_table

_MOST_LOCATION_LETTERS = 100
_BGG_ID = re.compile(r"(?:\S*boardgamegeek\.com/[a-z]+/|#)?([0-9]{1,9})(?:[/?#]\S*)?")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--location", metavar="PLACE", help='where the club plays; "" takes that back')
    parser.add_argument(
        "--bgg",
        nargs=2,
        action="append",
        default=[],
        metavar=("TITLE", "ID"),
        help="a title's BoardGameGeek id, or its page's address; 0 for none; may be repeated",
    )
    options.add_library(parser)
    options.add_json(parser)


def run(args: argparse.Namespace) -> int:
    library = options.library_of(args)
    if args.bgg or args.location is not None:
        library.folder.mkdir(parents=True, exist_ok=True)
        with editing(library) as listing:
            memory = Memory.load(library.folder)
            if args.location is not None:
                memory.location = fold(args.location) and tidy_text(
                    args.location, "location", _MOST_LOCATION_LETTERS
                )
            for title, typed in args.bgg:
                memory.bgg_ids[fold(title_meant(title, listing.games))] = _read_id(typed)
            memory.save()
    else:
        listing, memory = listing_of(library), Memory.load(library.folder)
    titles = {fold(game.name): game.name for game in reversed(listing.games) if game.seats}
    ids = {titles.get(key, key): memory.bgg_id(key) or None for key in sorted({*titles, *memory.bgg_ids})}
    if args.json:
        print(json.dumps({"location": memory.location or None, "bgg_ids": ids}))
        return 0
    print(printable(f"Location: {memory.location or 'not set; give --location PLACE'}"))
    if ids:
        print()
        print_table(("Game", "BoardGameGeek id"), [(title, str(each or "-")) for title, each in ids.items()])
    return 0


def _read_id(typed: str) -> int:
    if found := _BGG_ID.fullmatch(fold(typed)):
        return int(found[1])
    raise InputError(
        f"'{shown(typed)}' is no BoardGameGeek id; that is the number in the address of a game's page"
    )
