"""`pyramid flash`: puts the firmware on a board."""

import argparse
from pathlib import Path

from ..._system.firmware import BOARDS


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--board",
        type=str.lower,
        choices=BOARDS,
        help="the pyramid's DevKit, or the touch board (default: as it was last flashed, or else ask)",
    )
    parser.add_argument("--port", metavar="P", help="the board's serial port (default: find it)")
    parser.add_argument(
        "--image", metavar="FILE", type=Path, help="a MicroPython image, instead of the download"
    )
    parser.add_argument(
        "--erase", action="store_true", help="if the board holds other firmware, erase it unasked"
    )


def run(args: argparse.Namespace) -> int:
    from ..._flash.steps import flash

    flash(args.port, args.image, args.erase, args.board)
    return 0
