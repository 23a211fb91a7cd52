"""`pyramid hint`: what every action open to the next player of a Camel Up record is worth."""

import argparse
import json

from ..._system.errors import InputError
from ..record_argument import RECORD_HELP, add_record_options, find_record, read_up_to


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("record", metavar="RECORD", help=RECORD_HELP)
    add_record_options(parser)
    parser.add_argument("--all", action="store_true", help="list every action, not just the best ten")
    parser.add_argument("--json", action="store_true", help="print every action, as JSON")


def run(args: argparse.Namespace) -> int:
    from ..._games.camel_up.analysis import hint_table
    from ..._games.camel_up.analysis.hints import hints

    path = find_record(args.record, args.library)
    record, table = read_up_to(path, args.at)
    if record.game != "camel-up":
        raise InputError(f"{path}: hints are for Camel Up, and this is a game of {record.kind.title}")
    if args.at and not record.moves:
        raise InputError(f"{path}: line {args.at} comes before the first turn")
    if why := hint_table.why_no_hint(table.rules):
        raise InputError(f"{path}: {why}")
    actions = hints(table.rules, table.names)
    if args.json:
        print(json.dumps(hint_table.facts(table.rules, table.names, actions)))
    else:
        hint_table.print_hints(table.rules, table.names, actions, args.all)
    return 0
