"""`pyramid push`: puts a record on the device, to play on from there."""

import argparse
import json
from pathlib import Path

from .._device import connect, read_pushable
from .._library.journals import device_bots
from .._wording import counted
from . import _library_options as options


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a record")
    options.add_port(parser)
    options.add_json(parser)


def run(args: argparse.Namespace) -> int:
    record = read_pushable(args.file)  # before the port is opened, which may reboot the board
    with connect(args.port) as pyramid:
        game_id = pyramid.push(args.file)
    if args.json:
        print(json.dumps({"id": game_id, "game": record.game, "moves": len(record.moves)}))
    else:
        moves = counted(len(record.moves), "move")
        print(f"{record.kind.title} is on the device after {moves}, as {game_id}.")
        if record.bots != device_bots(record):
            print("The device has no bots for this game, so people take their seats.")
        print("A game that was under way is kept, under Continue in the menu.")
    return 0
