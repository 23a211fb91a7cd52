"""`pyramid sim`: the device in a browser page, or under a script."""

import argparse
import secrets
import sys
from pathlib import Path

from ..._system.errors import DeviceError, InputError
from ..page_options import add_page_options


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--board",
        choices=("devkit", "cyd"),
        default="devkit",
        help="the pyramid (the default), or the touch board",
    )
    parser.add_argument(
        "--script",
        metavar="FILE",
        type=Path,
        help="run these steps with no page, on a virtual clock: tap KEY, hold KEY MS, down KEY, up KEY, "
        "wait MS, cut-power, shot FILE.png, show; on the touch board also touch X Y, first-run",
    )
    parser.add_argument(
        "--data",
        metavar="DIR",
        type=Path,
        help="keep the device's flash here (default: your data folder; a script starts with a new device)",
    )
    parser.add_argument("--seed", metavar="N", type=int, help="make a script's dice the same on every run")
    parser.add_argument(
        "--serial", metavar="LINK", help="make this path, or socket://, lead to the device's serial port"
    )
    add_page_options(parser)
    parser.add_argument(
        "--library", metavar="DIR", type=Path, help="where the table screen keeps games; default: as for sync"
    )


def run(args: argparse.Namespace) -> int:
    seed = secrets.randbits(64) if args.seed is None else args.seed
    if args.script:
        if any(given is not None for given in (args.serial, args.http_port, args.lan, args.library)):
            raise InputError("a script runs on a virtual clock, with no serial port and no page")
        _run_script(args.script, args.data, seed, args.board)
    else:
        from platformdirs import user_data_path

        from ..._library.library import Library
        from ..._simulator.session import run_session

        data = args.data or user_data_path("dice-pyramid", appauthor=False) / "simulator"
        library = Library(args.library)
        run_session(
            data, seed, args.serial, args.http_port, not args.no_browser, library, args.lan, args.board
        )
    return 0


def _run_script(path: Path, data: Path | None, seed: int, board: str) -> None:
    from ..._simulator import Simulator
    from ..._simulator.script import first_run, read_script, run_script

    steps = read_script(path, board)
    with Simulator(data, seed, board=board, first_run=first_run in steps, strict=False) as simulator:
        run_script(simulator, steps)
        if simulator.crashes:
            print(*simulator.crashes, sep="", end="", file=sys.stderr)
            raise DeviceError("the firmware crashed during the script, as shown above")
