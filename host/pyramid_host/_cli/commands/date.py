"""`pyramid date`: sets the date of a past game."""

import argparse
from datetime import date, timedelta

from ..._library.changes import set_date
from ..._library.library import editing
from ..._records.header import read_date
from ..._text.phrases import printable
from ..._text.words import Words, fold
from .. import library_options as options


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("ids", nargs="+", metavar="ID", help="a game's id, a unique part of it, or 'last'")
    parser.add_argument("date", metavar="DATE", help="year-month-day, 'today', 'yesterday' or 'unknown'")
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
    today = date.today()
    words = {"today": today, "yesterday": today - timedelta(days=1), "unknown": None}
    return words[fold(typed)] if fold(typed) in words else read_date(Words([typed]))
