"""`pyramid show`: tells the story of one game in the library."""

import argparse
import json

from ..._library.library import listing_of
from ..._records.reader import read_record
from ..._records.record import facts
from ..._text.phrases import listed, printable
from .. import library_options as options


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("id", metavar="ID", help="a game's id, any part of it that is unique, or 'last'")
    options.add_library(parser)
    options.add_json(parser)


def run(args: argparse.Namespace) -> int:
    listing = listing_of(options.library_of(args))
    path = listing.find(args.id)
    record, table = read_record(path)
    if game := listing.game_at(path):
        record.played = game.played
        named = len(game.seats)  # none, if the game dropped to a level without seats
        record.names[:named] = table.names[:named] = [seat.name for seat in game.seats]
    if args.json:
        details = {"id": record.id or path.stem, "file": path, "date": record.played, "synced": record.synced}
        print(json.dumps(facts(record.game, table, record.title) | details, default=str))
        return 0
    from ..._records.story import print_story

    print_story(record)
    if not record.played:
        print(f"The date is not known{f': it was no later than {record.synced}' if record.synced else ''}.")
    print(printable(f"The record is {path}"))
    if others := listing.versions_of(path)[1:]:
        print(printable(f"The same game is also in {listed([other.name for other in others])}"))
    return 0
