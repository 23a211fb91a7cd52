"""An owner's changes to past games. Each reaches every version of a game, or is refused before any.

The listing must come from `library.editing`.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import NamedTuple

from .._records.header import title_line
from .._records.reader import parse_record, read_record
from .._records.saving import Reading, check_text, read_leniently, reads_as, save_record
from .._system.errors import InputError
from .._system.files import keep_copy
from .._text.textfile import read_text
from .._text.words import fold, quote
from . import edits
from .listing import Listing
from .locking import all_or_nothing
from .memory import Memory
from .names import check_names, unique_names
from .summary import Version
from .versions import may_repeat, originals_among


class _Change(NamedTuple):
    path: Path
    text: str
    expected: Reading
    loses_layout: bool = False


def set_date(listing: Listing, paths: Iterable[Path], played: date | None) -> None:
    if played and played > date.today():
        raise InputError(f"{played} is in the future")
    versions = dict.fromkeys(version for path in paths for version in listing.dated_with(path))
    _save(listing, [_dated(path, played) for path in versions])


def set_title(listing: Listing, path: Path, title: str | None) -> None:
    changes = []
    for version in listing.versions_of(path):
        record, table = read_record(version)
        if not table.TITLED:
            raise InputError(f"{path.stem} is a game of {record.kind.title}, and only Any dice takes a title")
        text = edits.with_header_line(read_text(version), record, "title", title_line(title) if title else "")
        changes.append(_Change(version, text, Reading(replace(record, title=title), [])))
    _save(listing, changes)


def name_seats(listing: Listing, path: Path, names: Sequence[str | None]) -> list[str]:
    record, _ = read_record(path)
    if not record.names:
        raise InputError(f"{path.stem} was played with no seats")
    if len(names) != len(record.names):
        raise InputError(
            f"{path.stem} has {len(record.names)} seats ({', '.join(record.names)}), not {len(names)}"
        )
    game = listing.game_at(path)
    before = [seat.name for seat in game.seats] if game else record.names
    chosen = check_names(old if new is None else new for old, new in zip(before, names, strict=True))
    set_names(listing, dict.fromkeys(listing.versions_of(path), chosen))
    return chosen


def set_names(listing: Listing, names: Mapping[Path, list[str]], memory: Memory | None = None) -> list[Path]:
    """Give each file's seats these names. Returns the copies kept of those whose layout is lost."""
    return _save(listing, [_renamed(path, chosen) for path, chosen in names.items()], memory)


def _dated(path: Path, played: date | None) -> _Change:
    """A wrong line does not stand in the way of a date, so long as the lines above it read."""
    text = read_text(path)
    reading = read_leniently(text)
    if reading and reading.unread:
        text = edits.without_wrong_date(text, reading.unread[0])
        reading = read_leniently(text)
    record, unread = reading or Reading(read_record(path)[0], [])
    dated = edits.with_date(text, record, "date", played)
    change = _Change(path, dated, Reading(replace(record, played=played), unread))
    if unread and not reads_as(dated, change.expected):
        read_record(path)  # raises an error that names the wrong line
    return change


def rename_in(path: Path, chosen: list[str]) -> None:
    """In that one file. The caller holds the library's lock."""
    change = _renamed(path, chosen)
    save_record(path, change.text, change.expected)


def _renamed(path: Path, chosen: list[str]) -> _Change:
    text = read_text(path)
    record, _ = read_record(path)
    # A late player may be in one version and not in another.
    names = unique_names([*chosen[: len(record.names)], *record.names[len(chosen) :]])
    expected = Reading(replace(record, names=names), [])
    in_place = edits.with_names(text, record, names)
    if reads_as(in_place, expected):
        return _Change(path, in_place, expected)
    loses_layout = edits.written_afresh(text, record) != text
    return _Change(path, edits.written_afresh(text, expected.record), expected, loses_layout)


def _kept_apart(listing: Listing, changes: list[_Change]) -> list[_Change]:
    """Where a change would make one short game read as the copy of another, it also gives that game an id."""
    pending = {change.path: change for change in changes}
    games = {
        _after(version, pending.get(version.path)): game
        for game in listing.with_versions
        for version in game.versions
        if may_repeat(version) and not version.has_id
    }
    alike = defaultdict(list)
    for version, first in originals_among(games).items():
        alike[first].append(version)
    for versions in alike.values():
        keeper = games[min(versions, key=lambda version: version.path in pending)]
        for version in versions:
            if games[version] is not keeper and (change := pending.get(version.path)):
                game_id = fold(games[version].versions[0].summary.id)
                record, unread = change.expected
                text = edits.with_header_line(change.text, record, "id", f"id {quote(game_id)}")
                expected = Reading(replace(record, id=game_id), unread)
                pending[version.path] = change._replace(text=text, expected=expected)
    return list(pending.values())


def _after(version: Version, change: _Change | None) -> Version:
    if change is None:
        return version
    record, summary = change.expected.record, version.summary
    seats = tuple(replace(seat, name=name) for seat, name in zip(summary.seats, record.names, strict=False))
    title = record.title or parse_record(change.text)[1].title()  # a set of dice may give one
    return replace(version, summary=replace(summary, played=record.played, title=title, seats=seats))


def _save(listing: Listing, changes: list[_Change], memory: Memory | None = None) -> list[Path]:
    if not listing.is_locked:
        raise RuntimeError("a change that rests on an unlocked listing could undo another program's")
    changes = _kept_apart(listing, changes)
    for change in changes:
        check_text(change.path, change.text, change.expected)
    kept = [keep_copy(change.path) for change in changes if change.loses_layout]
    texts = {change.path: change.text for change in changes} | (
        {memory.path: memory.text()} if memory else {}
    )
    with all_or_nothing(listing.folder, texts):
        for change in changes:
            save_record(change.path, change.text, change.expected)
        if memory:
            memory.save()
    return kept
