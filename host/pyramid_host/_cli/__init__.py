"""The `pyramid` command: picks a subcommand, imports only that one, and turns errors into exit codes."""

import argparse
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from typing import NoReturn

from pyramid_device.link.protocol import VERSION

from .._system.errors import InputError, PyramidError
from .._system.streams import guarded_output, open_streams
from .._text.phrases import error_message, printable

# Each is a module of `commands` with `add_arguments(parser)` and `run(args) -> int`.
# One may also have `protect(argv)`, to change the words before they are parsed.
COMMANDS = {
    "sim": "run the device in a browser page, or from a script",
    "flash": "put the firmware on a board",
    "table": "follow the game on a big screen, with a phone for each seat",
    "sync": "copy the device's games into the library",
    "log": "add the result of any game to the library, with no device",
    "games": "list the library's games",
    "show": "tell the story of one game in the library",
    "stats": "the league: ratings, wins and scores, and how fair the dice were",
    "names": "set the device's roster, name a past game's seats, or rename a player",
    "date": "set the date of a past game",
    "sets": "list your own sets of dice, or put them on the device",
    "roll": "roll any dice, or draw their exact odds",
    "push": "put a record on the device, to play on from there",
    "restore": "put the library's roster, sets, settings and current game on another pyramid",
    "export": "write the library as CSV, JSON or a BG Stats file",
    "club": "set the location and BoardGameGeek ids for the BG Stats file",
    "doctor": "check the port, the versions, memory and the last crash",
    "replay": "check a record against the rules and tell its story",
    "review": "each decision beside the best one, luck and skill, or a page for the group",
    "odds": "the exact odds of a Camel Up leg",
    "hint": "what every action in a Camel Up record is worth",
    "simulate": "let bots play many games",
    "play": "play a whole game in the terminal",
}
_LONGEST_MESSAGE = 1000


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see '{self.prog} --help')")


def _parse(argv: Sequence[str]) -> argparse.Namespace:
    parser = _Parser(prog="pyramid", description="An electronic dice pyramid and referee for board games.")
    parser.add_argument("--version", action="store_true", help="print the version")
    subparsers = parser.add_subparsers(dest="command", metavar="COMMAND")
    for name, summary in COMMANDS.items():
        subparser = subparsers.add_parser(
            name, help=summary, description=summary[0].upper() + summary[1:] + "."
        )
        if argv and argv[0] == name:
            command = import_module(f".commands.{name}", __package__)
            command.add_arguments(subparser)
            subparser.set_defaults(run=command.run)
            argv = getattr(command, "protect", list)(argv)
    args = parser.parse_args(argv)
    if args.version:
        args.run = _print_version
    elif args.command is None:
        parser.error("name a command")
    return args


def _print_version(args: argparse.Namespace) -> int:
    print("pyramid", VERSION)
    return 0


def _fail(message: str, status: int) -> int:
    if len(message) > _LONGEST_MESSAGE:  # it quotes something enormous, and the cause is at one of its ends
        message = f"{message[: _LONGEST_MESSAGE // 2]}...{message[-_LONGEST_MESSAGE // 2 :]}"
    with suppress(OSError):  # the status still tells
        print("pyramid:", printable(" ".join(message.splitlines())), file=sys.stderr)
    return status


def main(argv: Sequence[str] | None = None) -> int:
    with open_streams():
        try:
            args = _parse(sys.argv[1:] if argv is None else argv)  # unguarded, as help may be in colour
            with guarded_output():
                status: int = args.run(args)
            sys.stdout.flush()
            return status
        except InputError as error:
            return _fail(str(error), 2)
        except BrokenPipeError:  # the reader, such as `head`, has seen enough
            return 1
        except (PyramidError, OSError) as error:
            return _fail(error_message(error), 1)
        except KeyboardInterrupt:
            return _fail("interrupted", 130)
