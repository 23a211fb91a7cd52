"""`pyramid show`: tells the story of one game in the library."""

import argparse
import json

from .._records.reader import read_record
from .._records.record import facts
from .._wording import printable
from . import _library_options as options


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("id", metavar="ID", help="a game's id, any part of it that is unique, or 'last'")
    options.add_library(parser)
    options.add_json(parser)


def run(args: argparse.Namespace) -> int:
    path = options.library_of(args).find(args.id)
    record, table = read_record(path)
    if args.json:
        details = {"id": record.id or path.stem, "file": path, "date": record.played, "synced": record.synced}
        print(json.dumps(facts(record.game, table) | details, default=str))
        return 0
    from .._records.story import print_story

    print_story(record)
    if not record.played:
        print(f"The date is not known{f': it was no later than {record.synced}' if record.synced else ''}.")
    print(printable(f"The record is {path}"))
    return 0
