"""`pyramid replay`: checks a record against the rules and tells its story."""

import argparse
import json
from pathlib import Path

from ..._records.reader import read_record
from ..._records.record import facts
from ..._text.textfile import MOST_BYTES


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help=f"a record of up to {MOST_BYTES:,} bytes")
    parser.add_argument("--json", action="store_true", help="print how the game stands, as JSON")


def run(args: argparse.Namespace) -> int:
    record, table = read_record(args.file)
    if args.json:
        print(json.dumps(facts(record.game, table, record.title)))
    else:
        from ..._records.story import print_story

        print_story(record)
    return 0
