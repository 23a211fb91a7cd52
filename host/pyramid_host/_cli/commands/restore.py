"""`pyramid restore`: puts the library's roster, sets, settings and current game on another pyramid."""

import argparse
import json
import sys
from collections.abc import Iterator

from ..._api.device import connect
from ..._library.restore import Plan, backups_in
from ..._system.errors import InputError
from ..._text.phrases import counted, listed, printable
from ..._text.words import fold
from .. import library_options as options
from ..output import warn


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_port(parser)
    options.add_library(parser)
    options.add_json(parser)
    parser.add_argument("-y", "--yes", action="store_true", help="go ahead without asking")
    parser.add_argument(
        "--from", dest="source", metavar="PYRAMID", help="only this pyramid's, named as its games' ids begin"
    )


def run(args: argparse.Namespace) -> int:
    library = options.library_of(args)
    backups_in(library, args.source)  # before the port is opened, which may reboot the board
    with connect(args.port) as pyramid:
        restoration = pyramid._restoration(library, args.source)
        plan = restoration.plan
        print(
            *map(printable, _told(plan)), sep="\n", file=sys.stderr if args.json else sys.stdout, flush=True
        )
        agreed = args.yes or not plan.changes_anything
        if not agreed and (agreed := _agrees()):
            # Someone may have added a name on the panel while the question waited.
            restoration = pyramid._restoration(library, args.source)
        report = restoration.carry_out() if agreed else None
    if args.json:
        plan = restoration.plan
        print(json.dumps(vars(plan) | {"game": plan.game and plan.game.id, "done": agreed}))
    elif plan.changes_anything:
        print("Restored." if agreed else "Nothing was changed.")
    if report:
        warn([*report.warnings, *report.failures])
    return 0 if report and not report.failures else 1


def _agrees() -> bool:
    print("Go ahead? [y/N] ", end="", file=sys.stderr, flush=True)
    try:
        return fold(input()) in ("y", "yes")
    except EOFError:
        print(file=sys.stderr)
        raise InputError("nobody answered, so nothing was changed; --yes goes ahead without asking") from None


def _told(plan: Plan) -> Iterator[str]:
    if plan.changes_anything:
        yield f"From the library's backup of {listed(plan.sources)}, this will:"
        for noun, added in (("name", plan.names), ("set", plan.sets)):
            if added:
                yield f"  add {counted(len(added), noun)}: {', '.join(added)}"
        if plan.settings:
            yield f"  change {counted(len(plan.settings), 'setting')}: {', '.join(plan.settings)}"
        if game := plan.game:
            players = f" ({', '.join(seat.name for seat in game.seats)})" if game.seats else ""
            stage = "finished" if game.over else f"after {counted(game.moves, 'move')}"
            yield f"  make {game.name}{players} the current game, {stage}"
        yield "The games, names and sets that are on this pyramid stay."
        if plan.sources[1:]:
            yield f"For one pyramid's alone, give --from {plan.sources[-1]} or the like."
    elif plan.left_out:
        yield "There is nothing to change."
    else:
        yield "There is nothing to change: this pyramid has all that the library kept."
    yield from (f"Left out: {each}." for each in plan.left_out)
