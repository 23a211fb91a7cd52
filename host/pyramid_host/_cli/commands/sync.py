"""`pyramid sync`: copies the device's games into the library."""

import argparse
import json
import os
import sys
from dataclasses import asdict
from pathlib import Path

from ..._api.device import connect
from ..._library.filing import SyncReport
from ..._library.library import Library, listing_of
from ..._library.sync import Progress
from ..._site.source import sync_file
from ..._system.errors import InputError
from ..._text.phrases import printable
from .. import library_options as options
from ..output import warn
from ..sync_questions import ask_once
from .games import print_games

_MOST_LISTED = 20


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", nargs="?", metavar="FILE", help='from the site\'s "Save my games", in place of a port'
    )
    options.add_port(parser)
    options.add_library(parser)
    options.add_json(parser)
    parser.add_argument("--all", action="store_true", help="look again at games that were synced long ago")
    parser.add_argument("--no-questions", action="store_true", help="don't ask for names and the date")


def run(args: argparse.Namespace) -> int:
    library = options.library_of(args)
    try:
        report = _sync(args, library, _show_progress if sys.stderr.isatty() else None)
    finally:
        if sys.stderr.isatty():
            print(f"\r{'':30}\r", end="", file=sys.stderr)
    if args.json:
        print(json.dumps(asdict(report) | {"library": str(library.folder)}))
    else:
        _print_report(report, library)
    warn([*report.warnings, *report.failures])
    if sys.stdin.isatty() and sys.stdout.isatty() and not (args.json or args.no_questions):
        ask_once(library, [*report.new, *report.updated, *report.unchanged])
    return 1 if report.failures else 0


def _sync(args: argparse.Namespace, library: Library, progress: Progress | None) -> SyncReport:
    if args.file is not None and args.port is not None:
        raise InputError("give a FILE or a --port, but not both")
    if args.file is not None or os.path.isfile(args.port or ""):
        return sync_file(Path(args.port or args.file), library, args.all, progress)
    with connect(args.port) as pyramid:
        return pyramid.sync(library, args.all, progress)


def _show_progress(done: int, total: int) -> None:
    print(f"\rCopying: {done} of {total}", end="", file=sys.stderr, flush=True)


def _print_report(report: SyncReport, library: Library) -> None:
    changed = {*report.new, *report.updated, *report.restored}
    if 0 < len(changed) <= _MOST_LISTED and (games := listing_of(library).games_with(changed)):
        print_games(games)
        print()
    restored = f", {len(report.restored)} restored" if report.restored else ""
    counts = (
        f"{len(report.new)} new, {len(report.updated)} updated{restored}, {len(report.unchanged)} unchanged"
    )
    print(printable(f"{counts} in {library.folder}"))
    if report.restored:
        print("A deleted record comes back. To leave one out for good, move it to a subfolder.")
