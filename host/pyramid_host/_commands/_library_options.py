"""Options and output that the library's commands share."""

import argparse
import sys
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path

from rich.cells import cell_len

from .._games import GAMES
from .._library.library import Library
from .._library.summary import GameSummary
from .._records.words import fold


def add_library(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--library", type=Path, metavar="DIR", help="default: $PYRAMID_LIBRARY, or one in your data folder"
    )


def add_port(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--port", metavar="P", help="a serial port or pyserial URL; default: look for the board"
    )


def add_json(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON value")


def add_selection(parser: argparse.ArgumentParser) -> None:
    add_library(parser)
    parser.add_argument("--game", choices=GAMES, help="only this game")
    parser.add_argument("--player", metavar="NAME", help="only games that this player was in")


def library_of(args: argparse.Namespace) -> Library:
    return Library(args.library, parallel=True)


def chosen_games(library: Library, args: argparse.Namespace) -> list[GameSummary]:
    """The games that pass the filters. Files that were skipped are named on standard error."""
    games = [game for game in library.games() if args.game in (None, game.game)]
    warn(f"skipped {problem}" for problem in library.problems)
    if args.player is None:
        return games
    return [game for game in games if fold(args.player) in (fold(seat.name) for seat in game.seats)]


def no_games(library: Library, args: argparse.Namespace) -> str:
    if args.game or args.player:
        return f"No such games in {library.folder}."
    return f"No games in {library.folder} yet: 'pyramid sync' copies them from the device."


def warn(messages: Iterable[str]) -> None:
    for message in messages:
        print("pyramid:", printable(message), file=sys.stderr)


def printable(text: str) -> str:
    """Text from a file's name or a device, with nothing in it that a terminal would obey."""
    return "".join("?" if letter < " " or "\x7f" <= letter <= "\x9f" else letter for letter in text)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def print_table(rows: Sequence[Sequence[str]], right: Collection[int] = ()) -> None:
    """Plain columns that never wrap, so that ids can be copied and lines searched."""
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        gaps = [" " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True)]
        cells = (gaps[at] + cell if at in right else cell + gaps[at] for at, cell in enumerate(row))
        print(printable("  ".join(cells).rstrip()))
