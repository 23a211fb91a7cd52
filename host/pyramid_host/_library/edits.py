"""Changes a record's text in place, so that its owner's comments and layout stay.

Nothing here writes a file. `save_record` does, once it has read the new text back.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from .._records.reader import parse_record
from .._records.record import Record
from .._records.writer import format_record, move_lines
from .._system.errors import InputError
from .._text.dates import read_period
from .._text.words import fold, quote, split

_ANY_HEADER = "game any-dice\n"  # needs no other line, so the reader can be asked about one by itself
_FIELDS = {"id": "id", "date": "played", "synced": "synced", "title": "title"}


def _words(line: str) -> list[str]:
    """A line with an unclosed quote gives one word that matches nothing."""
    try:
        return split(line)
    except InputError:
        return ["?"]


def _comment(line: str) -> str:
    """From the first hash that is outside quotes."""
    words = _words(line)
    return next(
        (line[at:] for at, letter in enumerate(line) if letter == "#" and _words(line[:at]) == words), ""
    )


def _with_comment(line: str, comment: str) -> str:
    return "  ".join(filter(None, (line, comment)))


def parse_or_none(text: str) -> Record | None:
    try:
        record, _ = parse_record(text)
        return record
    except InputError:
        return None


def _header_line(lines: Sequence[str], keyword: str) -> tuple[int, object] | None:
    """Its index and value. The reader decides, since a player may be named like the keyword."""
    for at, line in enumerate(lines):
        if re.search(rf"\b{keyword}\b", fold(line)) and (record := parse_or_none(_ANY_HEADER + line)):
            if value := getattr(record, _FIELDS[keyword]):
                return at, value
    return None


def header_id(text: str) -> str | None:
    """The id of a record, however damaged its other lines are."""
    found = _header_line(text.split("\n"), "id")
    return str(found[1]) if found else None


def with_date(text: str, record: Record, keyword: str, day: date | None) -> str:
    """Set the `date` or `synced` line of the text that gave `record`, or remove it if `day` is None."""
    return with_header_line(text, record, keyword, f"{keyword} {day}" if day else "")


def with_header_line(text: str, record: Record, keyword: str, new: str) -> str:
    lines = text.split("\n")
    if old := _header_line(lines, keyword):
        at = old[0]
        lines[at : at + 1] = filter(None, [_with_comment(new, _comment(lines[at]))])
    elif new:
        id_line = _header_line(lines, "id") if record.id else None
        after = id_line[0] if id_line else next(at for at, line in enumerate(lines) if _words(line))
        lines.insert(after + 1, new)
    return "\n".join(lines)


def without_wrong_date(text: str, wrong_line: str) -> str:
    """Drop the line if it was meant as the date. A player may be named Date, but no verb is like one."""
    words = _words(wrong_line)
    if len(words) < 2 or fold(words[0]) != "date":
        return text
    if not words[1][:1].isdigit():
        try:
            read_period(" ".join(words[1:]), date.today())
        except InputError:
            return text
    lines = text.split("\n")
    at = lines.index(wrong_line)
    lines[at : at + 1] = filter(None, [_comment(wrong_line)])
    return "\n".join(lines)


def with_names(text: str, record: Record, names: Sequence[str]) -> str:
    """Replace each word that is an old name. That goes wrong if it is also another word, such as Red."""
    renamed = {fold(old): new for old, new in zip(record.names, names, strict=True) if old != new}

    def renamed_line(line: str) -> str:
        words = _words(line)
        if not any(fold(word) in renamed for word in words):
            return line
        return _with_comment(" ".join(quote(renamed.get(fold(word), word)) for word in words), _comment(line))

    return "\n".join(map(renamed_line, text.split("\n")))


def written_afresh(text: str, record: Record) -> str:
    """The record as this program spells it, with the comments and blank lines of `text`.

    Lines are paired from the end, since it is the header and the start that can take more lines or fewer.
    """
    bots = record.bots & (1 << record.seats) - 1  # the late ones are in a comment
    fresh = format_record(replace(record, undone={}, pushed_moves=None, bots=bots)).split("\n")[:-1]
    old = text.removesuffix("\n").split("\n")
    first = next(at for at, line in enumerate(old) if _words(line))
    backwards = []
    for line in reversed(old[first + 1 :]):
        if not _words(line):
            backwards.append(line)
        elif line := _with_comment(fresh.pop() if len(fresh) > 1 else "", _comment(line)):
            backwards.append(line)
    fresh[0] = _with_comment(fresh[0], _comment(old[first]))
    return "\n".join([*old[:first], *fresh, *reversed(backwards)]) + "\n"


def with_more_moves(text: str, move_count: int, record: Record) -> str:
    """Append the record's moves after the first `move_count`."""
    added = []
    count = 0
    for line, moves in move_lines(record, record.begin()):
        if count > move_count or (count == move_count and (moves or line not in text)):
            added.append(line)
        count += len(moves)
    return "\n".join([text.rstrip("\n"), *added]) + "\n"
