"""The one way in which a record's file is replaced: its new text is read back first."""

from dataclasses import replace
from operator import eq
from pathlib import Path
from typing import NamedTuple

from .._games.notation import RAW_VERB
from .._system.errors import InputError, LineError
from .._system.files import write_atomically
from .._text.textfile import MOST_BYTES, decode
from .._text.words import add_name
from .reader import parse_record
from .record import Record
from .writer import legal_count


class Reading(NamedTuple):
    """A text as far as it reads."""

    record: Record
    unread: list[str]  # the first wrong line and all after it, less blank lines and comments

    @property
    def play(self) -> tuple[object, ...]:
        """All that was played, which no edit may change."""
        record = self.record
        return record.game, record.level, record.seats, record.options, record.moves, self.unread


def read_leniently(text: str) -> Reading | None:
    """Read up to the first wrong line. Returns None if not even the header reads."""
    try:
        return Reading(parse_record(text)[0], [])
    except LineError as error:
        wrong = error.line - 1
    lines = text.split("\n")
    try:
        record, _ = parse_record("\n".join(lines[:wrong]))
    except InputError:
        return None
    return Reading(record, [line for line in lines[wrong:] if line.strip()[:1] not in ("", "#")])


def reading_of(record: Record) -> Reading:
    """What a record's text must read as. Moves from the first that the rules refuse go by number."""
    legal = legal_count(record)
    unread = [f"{RAW_VERB} {move}" for move in record.moves[legal:]]
    return Reading(replace(record, moves=record.moves[:legal]), unread)


def reads_as(text: str, expected: Reading) -> bool:
    """Whether a file with this text would hold the expected play, id, dates, title and players."""
    names: list[str] = []
    try:
        found = read_leniently(decode(text.encode()))
        for name in expected.record.names:
            add_name(names, name)  # which spells it as the reader does
    except (InputError, UnicodeError):
        return False
    if found is None or found.play != expected.play or _labels(found.record) != _labels(expected.record):
        return False
    # A late player's name may be in one only: it is made up if missing, and unread after a wrong line.
    return all(map(eq, found.record.names, names))


def _labels(record: Record) -> tuple[object, ...]:
    return record.id, record.played, record.synced, record.bots, record.title


def check_text(path: Path, text: str, expected: Reading) -> None:
    if len(text.encode(errors="replace")) > MOST_BYTES:
        raise InputError(f"{path}: the change would take it over the size limit of {MOST_BYTES:,} bytes")
    if not reads_as(text, expected):
        raise InputError(f"{path}: the change is refused, since the record would not read as the same game")


def save_record(path: Path, text: str, expected: Reading) -> None:
    """Raises InputError, and leaves the file alone, unless the text reads as expected."""
    check_text(path, text, expected)
    write_atomically(path, text)
