"""A list of names as people type it, on a record's line, at a prompt or on the command line."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from .words import APOSTROPHES, QUOTES, Quoted, fold, tokens

_COMMAS = ",;\uff0c\u3001"
_ANDS = ("and", "&")
# Quotes count only around whole words, so that O'Neil and James' keep theirs.
_PIECE = re.compile(
    rf"(?:[{QUOTES}](?P<double>[^{QUOTES}]+)[{QUOTES}]"
    rf"|[{APOSTROPHES}](?P<single>(?:[^{APOSTROPHES}]|\b[{APOSTROPHES}]\b)+)[{APOSTROPHES}])(?![^ {_COMMAS}])"
    rf"|[{_COMMAS}]|[^ {_COMMAS}]+"
)
_SPACES = re.compile(r"[^\S\n-\r\x1c-\x1f\x85\u2028\u2029]+")  # a line end is left for `add_name` to refuse


class _Piece(NamedTuple):
    typed: str
    name: str  # what it means when it stands alone


def names_on_line(line: str) -> list[str]:
    """As in `Ana "Mary Jo" Cho` or `Ana, Mary Jo and Cho`."""
    return read_names(tokens(line))


def names_in_arguments(arguments: Sequence[str]) -> list[str]:
    """An argument with spaces was in quotes. Among others it is one name, and alone it may be a list."""
    if len(arguments) == 1:
        return read_names(_SPACES.split(arguments[0]), spaces_separate=False) or [""]
    words: list[str] = []
    for argument in arguments:
        name = argument.rstrip(_COMMAS)
        words += [Quoted(name), argument[len(name) :]] if argument.split() != [argument] else [argument]
    return read_names(words)


def read_names(words: Sequence[str], spaces_separate: bool = True) -> list[str]:
    """The names, unchecked. Nothing between two commas gives an empty one.

    Spaces separate names unless commas do. An `and` between names also separates, after the last comma.
    """
    parts: list[list[_Piece]] = [[]]
    for piece in _without_numbering(list(_pieces(words))):
        if piece is None:
            parts.append([])
        else:
            parts[-1].append(piece)
    if not parts[-1]:
        parts.pop()
    if not parts:
        return []
    by_commas = len(parts) > 1
    parts[-1:] = _split_at_and(parts[-1], by_commas)
    if spaces_separate and not by_commas:
        return [piece.name for part in parts for piece in part]
    return [name for part in parts for name in _joined(part)]


def _pieces(words: Sequence[str]) -> Iterator[_Piece | None]:
    """None stands for a comma."""
    for quoted, run in groupby(words, lambda word: isinstance(word, Quoted)):
        if quoted:
            yield from (_Piece(word, word) for word in run)
            continue
        for match in _PIECE.finditer(" ".join(run)):
            name = match["double"] or match["single"] or match[0]
            yield None if match[0] in _COMMAS else _Piece(match[0], name)


def _without_numbering(pieces: list[_Piece | None]) -> list[_Piece | None]:
    """In `1. Ana 2. Mary Jo`, the numbers separate as commas would."""
    typed = [piece.typed if piece else "" for piece in pieces]
    places = [at for at, word in enumerate(typed[:-1]) if re.fullmatch("[0-9]+[.)]", word) and typed[at + 1]]
    numbers = [typed[at][:-1] for at in places]
    if len(places) < 2 or places[0] or numbers != [str(count + 1) for count in range(len(places))]:
        return pieces
    kept = list(pieces)
    for at in reversed(places):
        kept[at : at + 1] = [None] if at and kept[at - 1] else []
    return kept


def _split_at_and(pieces: list[_Piece], after_comma: bool) -> list[list[_Piece]]:
    parts: list[list[_Piece]] = [[]]
    for at, piece in enumerate(pieces):
        between_names = (parts[-1] or (after_comma and not at)) and at + 1 < len(pieces)
        if between_names and not isinstance(piece.typed, Quoted) and fold(piece.typed) in _ANDS:
            parts.append([])
        else:
            parts[-1].append(piece)
    return [part for part in parts if part]


def _joined(pieces: list[_Piece]) -> Iterator[str]:
    """Bare words in a row are one name."""
    if not pieces:
        yield ""
    for quoted, group in groupby(pieces, lambda piece: isinstance(piece.typed, Quoted)):
        run = list(group)
        if quoted or len(run) == 1:
            yield from (piece.name for piece in run)
        else:
            yield " ".join(piece.typed for piece in run)
