"""`pyramid games`: lists the library's games."""

import argparse
import json

from ..._library.library import listing_of
from ..._library.results import outcome
from ..._library.summary import GameSummary
from ..._text.phrases import counted, printable
from .. import library_options as options
from ..output import print_table


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_selection(parser)
    options.add_json(parser)


def run(args: argparse.Namespace) -> int:
    library = options.library_of(args)
    games = options.chosen_games(listing_of(library), args)
    if args.json:
        print(json.dumps([game.as_json() for game in games]))
    elif games:
        print_games(games)
        print(f"\n{counted(len(games), 'game')} in {printable(str(library.folder))}")
        if any(game.synced and not game.played for game in games):
            print("'by' is the day of the sync, as the device has no calendar; see 'pyramid date'.")
    else:
        print(options.no_games(library, args))
    return 0


def print_games(games: list[GameSummary]) -> None:
    headings = ("Id", "Date", "Game", "Moves", "Result", "Players")
    print_table(headings, map(_row, games), right_aligned=["Moves"])


def _row(game: GameSummary) -> tuple[str, ...]:
    when = str(game.played or (f"by {game.synced}" if game.synced else "unknown"))
    players = ", ".join(seat.with_score for seat in game.seats)
    return game.id, when, f"{game.name}, {game.level}", str(game.moves), _result(game), players


def _result(game: GameSummary) -> str:
    if len(game.winners) == 1 or game.named_winners:
        return f"{outcome(game)} won"
    if game.winners:
        return f"{len(game.winners)} share the win"
    if game.over:
        return "finished"
    return "dice only" if game.dice_only else "unfinished"
