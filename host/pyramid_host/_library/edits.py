"""Changes a record's text in place, so that its owner's comments and layout stay."""

from collections.abc import Sequence
from itertools import takewhile

from .._errors import InputError, LineError
from .._records.header import KEYWORDS
from .._records.reader import parse_record
from .._records.record import Record
from .._records.writer import move_lines
from .._words import fold, quote, split


def _words(line: str) -> list[str]:
    """A line with an unclosed quote gives one word that matches nothing."""
    try:
        return split(line)
    except InputError:
        return ["?"]


def parse_or_none(text: str) -> Record | None:
    try:
        record, _ = parse_record(text)
        return record
    except InputError:
        return None


def parse_until_error(text: str) -> Record | None:
    """Read a record up to its first wrong line, which is enough for its id, names and dates."""
    try:
        record, _ = parse_record(text)
        return record
    except LineError as error:
        return parse_or_none("\n".join(text.split("\n")[: error.line - 1]))


def header_id(text: str) -> str | None:
    ids = (words for words in map(_words, text.split("\n")) if len(words) == 2 and fold(words[0]) == "id")
    return next((fold(words[1]) for words in ids), None)


def with_header_line(text: str, keyword: str, value: object) -> str:
    """Set one header line, or remove it if `value` is None."""
    lines = text.split("\n")
    header = [*takewhile(lambda words: not words or fold(words[0]) in KEYWORDS, map(_words, lines))]
    keywords = [fold(words[0]) if words else "" for words in header]
    # A player may be named like the keyword, but the second word of a move is never a date.
    old = [at for at, words in enumerate(header) if keywords[at] == keyword and fold(words[-1])[:4].isdigit()]
    new = [] if value is None else [f"{keyword} {value}"]
    if old:
        comment = "".join(lines[old[0]].partition("#")[1:])
        lines[old[0] : old[0] + 1] = ["  ".join([*new, comment])] if comment else new
    else:
        first_move = keywords.index("players") if "players" in keywords else len(keywords)
        after = keywords.index("id") if "id" in keywords[:first_move] else keywords.index("game")
        lines[after + 1 : after + 1] = new
    return "\n".join(lines)


def with_names(text: str, record: Record, names: Sequence[str]) -> str | None:
    """Rename the players. Returns None if a name is also another word of the record, such as Red."""
    renamed = {fold(old): new for old, new in zip(record.names, names, strict=True) if old != new}
    result = "\n".join(_renamed_line(line, renamed) for line in text.split("\n"))
    after = parse_or_none(result)
    return result if after and (after.moves, after.names) == (record.moves, list(names)) else None


def _renamed_line(line: str, renamed: dict[str, str]) -> str:
    words = split(line)
    if not any(fold(word) in renamed for word in words):
        return line
    # The comment starts at the first hash that is outside quotes.
    comments = (line[at:] for at, letter in enumerate(line) if letter == "#" and _words(line[:at]) == words)
    changed = " ".join(quote(renamed.get(fold(word), word)) for word in words)
    return "  ".join(filter(None, (changed, next(comments, ""))))


def with_more_moves(text: str, move_count: int, record: Record) -> str | None:
    """Append the record's moves after the first `move_count`. Returns None if they do not fit the text."""
    added = []
    count = 0
    for line, moves in move_lines(record, record.begin()):
        if count > move_count or (count == move_count and (moves or line not in text)):
            added.append(line)
        count += len(moves)
    result = "\n".join([text.rstrip("\n"), *added]) + "\n"
    after = parse_or_none(result)
    return result if after and after.moves == record.moves else None
