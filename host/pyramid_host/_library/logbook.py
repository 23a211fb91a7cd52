"""Adds the result of a game that was played away from the pyramid."""

import datetime
import re
import secrets
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from .._records.reader import read_record
from .._records.record import Record
from .._records.result import Player, our_game, record_of
from .._records.saving import reading_of, save_record
from .._records.writer import format_record
from .._system.errors import InputError
from .._text.spelling import within_a_slip
from .._text.words import fold
from .library import Library, editing
from .listing import Listing
from .names import as_argument
from .results import is_person
from .summary import GameSummary

_LOGGED_ID = re.compile("log-([0-9]{1,9})-[a-z]+")
_SALT_LETTERS = "bcdfghjkmnpqrstvwxz"  # no digits, so that the number alone finds the game, and no words


class Logged(NamedTuple):
    id: str
    remarks: list[str]  # sentences for whoever logged it


def log_result(
    library: Library,
    title: str,
    players: Sequence[Player],
    winners: Sequence[str] = (),
    lost: bool = False,
    lowest: bool = False,
    date: datetime.date | None = None,
    corrects: str | None = None,
) -> Logged:
    """Each player is a name and a score or None. Raises InputError, and writes nothing, for a bad result.

    With no `date` it was played today. `corrects` is a logged game that this replaces, as the same play.
    """
    record = record_of(title, players, winners, lost, lowest)
    today = datetime.date.today()
    if date and date > today:
        raise InputError(f"{date} is in the future")
    library.folder.mkdir(parents=True, exist_ok=True)
    with editing(library) as listing:
        if corrects is None:
            record.id, record.played, record.synced = _new_id(listing), date or today, today
            path = library.folder / f"{record.id}.txt"
        else:
            path, old = _logged(listing, corrects)
            record.id, record.played, record.synced = old.id, date or old.played, old.synced
        save_record(path, format_record(record), reading_of(record))
    others = [game for game in listing.games if game.path != path]
    return Logged(str(record.id), [*_on_names(record, others), *_on_title(record, others)])


def _new_id(listing: Listing) -> str:
    """The number keeps an evening's games in order, and the letters keep two libraries' games apart."""
    numbers = (int(made[1]) for game in listing.records if (made := _LOGGED_ID.fullmatch(game.id)))
    return f"log-{max(numbers, default=0) + 1}-{''.join(secrets.choice(_SALT_LETTERS) for _ in range(5))}"


def _logged(listing: Listing, typed: str) -> tuple[Path, Record]:
    path = listing.find(typed)
    record, _ = read_record(path)
    if not _LOGGED_ID.fullmatch(record.id or ""):
        raise InputError(f"{path.stem} was not logged, so correct it in its record, {path}")
    return path, record


def _on_names(record: Record, games: Sequence[GameSummary]) -> Iterator[str]:
    """Two who sit in one game are two people, however alike their names."""
    known = Counter(seat.name for game in games for seat in game.seats if is_person(seat))
    seated = set(map(fold, record.names))
    absent = [name for name, _ in known.most_common() if fold(name) not in seated]
    new = seated.difference(map(fold, known))
    for name in record.names:
        if fold(name) in new and (meant := _nearly(name, absent)):
            mend = f"pyramid names --rename {as_argument(name)} {as_argument(meant)}"
            yield f"{name} is new, and the library has {meant}. If they are one person: {mend}"


def _on_title(record: Record, games: Sequence[GameSummary]) -> Iterator[str]:
    title = record.title or record.kind.title
    earlier = [game for game in games if game.has_result and fold(game.name) == fold(title)]
    if not (earlier or our_game(title)) and (meant := _nearly(title, [game.name for game in games])):
        mend = f"pyramid sets --title {record.id} {as_argument(meant)}"
        yield f"{title} is new, and the library has {meant}. If they are one game: {mend}"
    if earlier and all(game.lowest_wins != bool(record.options) for game in earlier):
        before, now = ("highest", "lowest") if record.options else ("lowest", "highest")
        yield f"In this game the {now} score wins, but in the other games of {title} the {before} did."


def _nearly(name: str, known: Sequence[str]) -> str | None:
    return next((each for each in dict.fromkeys(known) if within_a_slip(name, each)), None)
