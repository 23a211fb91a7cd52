"""`pyramid push`: puts a record on the device, to play on from there."""

import argparse
import json
import os
from pathlib import Path

from ..._api.device import connect, read_pushable
from ..._library.journals import device_bots
from ..._system.errors import InputError
from ..._text.phrases import counted
from ..._text.words import shown
from .. import library_options as options


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", metavar="RECORD", help="a record's file, or a game's id in the library, or 'last'"
    )
    options.add_library(parser)
    options.add_port(parser)
    options.add_json(parser)


def run(args: argparse.Namespace) -> int:
    path = _find(args)
    record, _ = read_pushable(path)  # before the port is opened, which may reboot the board
    with connect(args.port) as pyramid:
        game_id = pyramid.push(path)
    if args.json:
        print(json.dumps({"id": game_id, "game": record.game, "moves": len(record.moves)}))
    else:
        moves = counted(len(record.moves), "move")
        print(f"{record.kind.title} is on the device after {moves}, as {game_id}.")
        if record.bots != device_bots(record):
            print("The device has no bots for this game, so people take their seats.")
        print("A game that was under way is kept, under Continue in the menu.")
    return 0


def _find(args: argparse.Namespace) -> Path:
    """A file of that name comes before a game in the library."""
    path = Path(args.file)
    if os.path.dirname(args.file) or (os.path.lexists(path) and not path.is_dir()):
        return path
    try:
        return options.library_of(args).find(args.file)
    except InputError as error:
        raise InputError(f"there is no file '{shown(args.file)}', and {error}") from None
