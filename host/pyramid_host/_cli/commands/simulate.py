"""`pyramid simulate`: whole games by bots, and what they add up to."""

import argparse
import json
from itertools import cycle, islice
from pathlib import Path

from ..._games import DEALT_GAMES
from ..._play.lineup import Lineup
from ..._play.own_bots import output_kept_clear, seat_own_bots
from ..._system.errors import InputError
from .. import lineup_options as options

_MOST_JOBS = 61  # what a process pool can wait for on Windows


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", nargs="?", metavar="GAME", help=", ".join(DEALT_GAMES))
    parser.add_argument("--players", type=int, default=options.USUAL_PLAYERS, metavar="N", help="default: 4")
    parser.add_argument("--games", type=int, default=200, metavar="N", help="default: 200")
    options.add_lineup_arguments(parser)
    parser.add_argument("--fixed-seats", action="store_true", help="do not move the bots on a seat each game")
    parser.add_argument("--jobs", type=int, metavar="N", help="processes to use (default: one for each core)")
    parser.add_argument("--save", type=Path, metavar="DIR", help="write each game's record into this folder")
    parser.add_argument("--json", action="store_true", help="print the results as JSON")


def run(args: argparse.Namespace) -> int:
    from rich.progress import MofNCompleteColumn, Progress

    from ..._play.tournament import report, runner
    from ..._system.console import Console

    options.reclaim_game(args, args.bots)
    kind = options.read_game(args.game)
    options.check_players(kind, args.players)
    for option, value in (("--games", args.games), ("--jobs", args.jobs)):
        if value is not None and value < 1:
            raise InputError(f"{option} must be 1 or more, not {value}")
    listed = options.read_bots(args.bots)
    if len(listed) > args.players:
        raise InputError(f"--bots lists {len(listed)} bots for {args.players} players")
    bots = tuple(islice(cycle(listed), args.players))
    lineup = Lineup(
        kind.slug, runner.seat_names(bots), bots, tuple(args.rule), args.data, late=tuple(args.late)
    )
    plan = runner.Plan(lineup, args.games, options.read_seed(args), not args.fixed_seats, args.save)
    caveat = lineup.deal(plan.seed).caveat  # a bad file or rule is refused here, before any work
    with output_kept_clear():
        seat_own_bots(bots, plan.seed)
    if args.save:
        if args.save.exists() and not args.save.is_dir():
            raise InputError(f"{args.save}: --save needs a folder, and this is a file")
        args.save.mkdir(parents=True, exist_ok=True)

    # No refresh thread: forking a process that has threads can deadlock.
    errors = Console(stderr=True)
    with (
        output_kept_clear(),
        Progress(
            *Progress.get_default_columns(),
            MofNCompleteColumn(),
            console=errors,
            auto_refresh=False,
            transient=True,
            redirect_stdout=False,
            redirect_stderr=False,
            disable=not errors.is_terminal,
        ) as bar,
    ):
        task = bar.add_task(kind.title, total=plan.games)
        jobs = min(args.jobs or runner.usable_cores(), _MOST_JOBS)
        tally = runner.simulate(plan, jobs, lambda done: bar.update(task, completed=done, refresh=True))
    facts = report.results(plan, tally, caveat)
    if args.json:
        print(json.dumps(facts))
    else:
        report.print_results(kind.title, facts)
    return 0
