"""`pyramid stats`: the league of people, wins and scores by game, and how fair the dice were."""

import argparse
import json
import sys
from pathlib import Path

from ... import _pages
from ..._league.page import league_page
from ..._league.people import league_json, rank_people
from ..._library.library import listing_of
from ..._library.stats import compute_stats
from ..._text.phrases import counted, printable
from .. import library_options as options
from ..stats_output import print_stats


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_selection(parser)
    parser.add_argument(
        "-o", "--output", type=Path, metavar="FILE.html", help="write a page to send round instead"
    )
    options.add_json(parser)


def run(args: argparse.Namespace) -> int:
    if args.output:
        _pages.check_path(args.output)
    library = options.library_of(args)
    games = options.chosen_games(listing_of(library), args)
    stats, people = compute_stats(games), rank_people(games)
    if args.output:
        _pages.write(args.output, league_page(games, stats, people, options.selection(args)))
        written = f"Wrote the league of {counted(stats.finished, 'finished game')} to {args.output}"
        print(printable(written), file=sys.stderr)
    if args.json:
        print(json.dumps(league_json(people) | stats.as_json()))
    elif not games:
        print(options.no_games(library, args))
    elif not args.output:
        print_stats(stats, people, options.selection(args))
    return 0
