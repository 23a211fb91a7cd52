"""`pyramid date`: sets the date of a past game."""

import argparse
from datetime import date

from ..._library.changes import set_date
from ..._library.library import editing
from ..._text.dates import read_day
from ..._text.phrases import printable
from ..._text.words import fold
from .. import library_options as options


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("ids", nargs="+", metavar="ID", help="a game's id, a unique part of it, or 'last'")
    parser.add_argument("date", metavar="DATE", help="such as 2025-03-09, '9 March', today or unknown")
    options.add_library(parser)


def run(args: argparse.Namespace) -> int:
    played = parse_day(args.date)
    with editing(options.library_of(args)) as listing:
        paths = list(dict.fromkeys(map(listing.find, args.ids)))
        set_date(listing, paths, played)
    for path in paths:
        print(printable(f"{path.stem}: {f'played on {played}' if played else 'date unknown'}"))
    return 0


def parse_day(typed: str) -> date | None:
    return None if fold(typed) == "unknown" else read_day(typed, date.today())
