"""`pyramid review`: each decision beside the best one, and what choices and luck did to each player."""

import argparse
import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from ... import _pages
from ..._text.phrases import printable
from ..record_argument import RECORD_HELP, add_library, find_record


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("record", metavar="RECORD", help=RECORD_HELP)
    parser.add_argument(
        "-o", "--output", type=Path, metavar="FILE.html", help="write a page to send round instead"
    )
    add_library(parser)
    parser.add_argument("--json", action="store_true", help="print the review as JSON")


def run(args: argparse.Namespace) -> int:
    from ..._records.reader import read_with_lines
    from ..._review.page import review_page
    from ..._review.review import review_of
    from ..review_output import print_review

    if args.output:
        _pages.check_path(args.output)
    record, lines = read_with_lines(find_record(args.record, args.library))
    if args.output:
        with _progress_bar() as progress:
            _pages.write(args.output, review_page(record, progress))
        print(printable(f"Wrote the review to {args.output}"), file=sys.stderr)
    if args.json or not args.output:
        with _progress_bar() as progress:
            review = review_of(record, progress)
        if args.json:
            print(json.dumps(review.facts(lines)))
        else:
            print_review(review, lines)
    return 0


@contextmanager
def _progress_bar() -> Iterator[Callable[[float], None]]:
    from rich.progress import Progress

    from ..._system.console import Console

    with Progress(
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
        disable=not sys.stderr.isatty(),
    ) as bar:
        task = bar.add_task("Reviewing", total=1)
        yield lambda share: bar.update(task, completed=share)
