"""Options that the library's commands share."""

import argparse
from datetime import date

from .._library.library import Library
from .._library.listing import Listing
from .._library.summary import GameSummary
from .._library.titles import games_of, title_meant
from .._system.errors import InputError
from .._text.dates import Period, read_period
from .._text.phrases import counted, printable
from .._text.words import fold
from .output import warn
from .record_argument import add_library as add_library


def add_port(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--port", metavar="P", help="a serial port or pyserial URL; default: look for the board"
    )


def add_json(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON value")


def add_selection(parser: argparse.ArgumentParser) -> None:
    add_library(parser)
    parser.add_argument("--game", metavar="TITLE", help="only this game, such as camel-up or Yahtzee")
    parser.add_argument("--player", metavar="NAME", help="only games that this player was in")
    parser.add_argument(
        "--since", metavar="DATE", help="only games from then on: 2025-03-09, 2025, March, '30 days ago'"
    )
    parser.add_argument("--until", metavar="DATE", help="only games up to the end of that day, month or year")


def library_of(args: argparse.Namespace) -> Library:
    return Library(args.library, parallel=True)


def chosen_games(listing: Listing, args: argparse.Namespace) -> list[GameSummary]:
    """The games that pass the filters. Files that were skipped are named on standard error."""
    period = _period(args)
    games = listing.games
    warn(f"skipped {problem}" for problem in listing.skipped.values())
    if args.game is not None:
        args.game = title_meant(args.game, games)  # so that `selection` spells it as the library does
        games = games_of(args.game, games)
    if args.player is not None:
        games = [game for game in games if fold(args.player) in (fold(seat.name) for seat in game.seats)]
    return games if period is None else _within(period, games)


def _period(args: argparse.Namespace) -> Period | None:
    def read(option: str, typed: str | None) -> Period:
        try:
            return Period() if typed is None else read_period(typed, date.today())
        except InputError as error:
            raise InputError(f"{option}: {error}") from None

    if args.since is None and args.until is None:
        return None
    period = Period(read("--since", args.since).first, read("--until", args.until).last)
    if period.first > period.last:
        raise InputError(f"--since {period.first} is after --until {period.last}")
    return period


def _within(period: Period, games: list[GameSummary]) -> list[GameSummary]:
    """Says how many games had to be placed by a guess, or could not be placed."""
    # A game that was synced before the period began was certainly played before it.
    guessed = sum(not game.played and game.synced >= period.first for game in games if game.synced)
    undated = sum(game.day is None for game in games)
    notes = {"placed by the day of the sync": guessed, "left out": undated}
    warn(f"{counted(n, 'game')} with no date: {fate}; see 'pyramid date'" for fate, n in notes.items() if n)
    return [game for game in games if game.day and period.first <= game.day <= period.last]


def selection(args: argparse.Namespace) -> str:
    """The filters in words, or nothing if there are none."""
    first, last = _period(args) or Period()
    parts = (
        args.game,
        args.player and f"with {args.player}",
        args.since and f"since {first}",
        args.until and f"until {last}",
    )
    return ", ".join(filter(None, parts))


def no_games(library: Library, args: argparse.Namespace) -> str:
    if chosen := selection(args):
        return printable(f"No such games ({chosen}) in {library.folder}.")
    return printable(f"No games in {library.folder} yet: 'pyramid sync' copies them from the device.")
