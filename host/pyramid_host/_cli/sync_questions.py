"""After a sync at a terminal, asks once for each game's date and the names of its seats."""

from collections.abc import Callable, Collection
from contextlib import suppress

from .._games import GAMES
from .._library.changes import set_date
from .._library.library import Library, editing
from .._library.summary import GameSummary
from .._system.errors import InputError
from .._text.namelist import names_on_line
from .._text.phrases import printable
from .commands.date import parse_day
from .commands.names import KEEP

_MANY_GAMES = 6  # with more than this, it first asks whether to name seats at all
_REPEAT = "="


def ask_once(library: Library, game_ids: Collection[str]) -> None:
    unasked = {game_id for game_id in game_ids if not (library.private / f"{game_id}.offered").exists()}
    if not unasked:
        return
    games = [game for game in library.games() if game.id in unasked and not game.dice_only]
    with suppress(EOFError):
        _ask_date(library, [game for game in games if not game.played])
        _ask_names(
            library, [game for game in games if any(not (seat.named or seat.bot) for seat in game.seats)]
        )
    for game_id in unasked:
        (library.private / f"{game_id}.offered").touch()


def _ask(prompt: str, accept: Callable[[str], None]) -> None:
    """Ask until the answer is accepted or left empty."""
    while answer := input(prompt).strip():
        try:
            return accept(answer)
        except InputError as error:
            print(printable(f"  {error}"))


def _ask_date(library: Library, games: list[GameSummary]) -> None:
    def accept(answer: str) -> None:
        with editing(library) as listing:
            set_date(listing, [game.path for game in games], parse_day(answer))

    if games:
        which = "was this game" if len(games) == 1 else f"were these {len(games)} games"
        print(f"\nThe device has no calendar. When {which} played?")
        _ask("A date, such as 2025-03-09, 9 March or today (Enter leaves it unknown): ", accept)


def _ask_names(library: Library, games: list[GameSummary]) -> None:
    if len(games) > _MANY_GAMES and not input(
        f"\nName the seats of {len(games)} games now? [y/N] "
    ).lower().startswith("y"):
        return
    if games:
        print(f'\nWho played? Names in seat order, as in: Ana "Mary Jo" {KEEP}')
        print(f"{KEEP} leaves a seat as it is, {_REPEAT} repeats the last answer, and Enter skips the game.")
    previous: list[str] = []
    for game in games:

        def accept(answer: str, game: GameSummary = game) -> None:
            typed = previous if answer == _REPEAT else names_on_line(answer)
            library.name_seats(game.path.name, [None if name == KEEP else name for name in typed])
            previous[:] = typed

        seats = ", ".join(seat.with_score for seat in game.seats)
        _ask(printable(f"{game.id}, {GAMES[game.game].title} ({seats}): "), accept)
