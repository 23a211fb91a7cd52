"""Reads a record, checking each line against the rules as it goes."""

from pathlib import Path
from typing import Any

from pyramid_rules import catalog, game

from .._errors import InputError
from .._textfile import read_text
from . import header
from .notation import Notation
from .record import Record
from .words import Words, fold, split, unknown

RAW_VERB = "move"  # a move by its number, for one that the rules cannot put into words


def read_record(path: Path) -> tuple[Record, Notation[Any]]:
    text = read_text(path)
    try:
        return parse_record(text)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def parse_record(text: str) -> tuple[Record, Notation[Any]]:
    """The record, and the table as it stands at its end."""
    reader = _Reader()
    try:
        return reader.read(text)
    except InputError as error:
        raise InputError(f"line {reader.line}: {error}") from None


class _Reader:
    def __init__(self) -> None:
        self.line = 1  # the one in hand, for errors

    def read(self, text: str) -> tuple[Record, Notation[Any]]:
        head: list[tuple[int, str, Words]] = []
        body: list[tuple[int, list[str]]] = []
        names: list[str] = []
        for self.line, line in enumerate(text.split("\n"), 1):
            words = split(line)
            if not words:
                continue
            keyword = fold(words[0])
            if body or keyword not in header.KEYWORDS or keyword in names:
                body.append((self.line, words))
                continue
            if keyword == "players":
                names = self._players_named_like_keywords(words)
            head.append((self.line, keyword, Words(words[1:])))
        record = self._read_header(head, body)
        table = record.begin()
        for self.line, words in body:
            self._read_moves(record, table, words)
        record.names = list(table.names)
        return record, table

    @staticmethod
    def _players_named_like_keywords(words: list[str]) -> list[str]:
        # Only the first player can open the body, so only that name can be taken for a header line.
        return [fold(word) for word in words[1:2] if fold(word) not in ("rule", "bots")]

    def _read_header(self, head: list[tuple[int, str, Words]], body: list[tuple[int, list[str]]]) -> Record:
        lines: dict[str, tuple[int, Words]] = {}
        for self.line, keyword, words in head:
            if keyword in lines and keyword != "rule":
                raise InputError(f"there is already a '{keyword}' line")
            lines[keyword] = self.line, words

        def take(keyword: str) -> Words:
            self.line, words = lines[keyword]
            return words

        if "game" not in lines:
            self.line = body[0][0] if body else 1
            raise InputError("a record begins with 'game' and the game's name, as in 'game camel-up'")
        kind = header.read_game(take("game"))
        level = header.read_level(kind, take("level")) if "level" in lines else None
        names = header.read_players(take("players")) if "players" in lines else []
        if not names and body and fold(body[0][1][0]) not in (*kind.notation.TABLE_VERBS, RAW_VERB):
            self.line = body[0][0]  # most likely a mistyped `players`
            raise unknown("word", body[0][1][0], [*header.KEYWORDS, *kind.notation.TABLE_VERBS])
        level = header.level_for(kind, level, len(names), {fold(words[0]) for _, words in body})
        record = Record(kind.slug, level, len(names), catalog.default_options(kind.levels[level]), names)
        for self.line, keyword, words in head:
            if keyword == "id":
                record.id = fold(words.take("id"))
            elif keyword == "date":
                record.played = header.read_date(words)
            elif keyword == "synced":
                record.synced = header.read_date(words)
            elif keyword == "rule":
                header.read_rule(record, words)
            elif keyword == "bots":
                while words:
                    record.bots |= 1 << words.choice("player", names)
            words.finish()
        table = record.begin()
        if table.rules.start(level, record.seats, record.options):
            raise InputError(table.refusal(game.BAD_SETUP))
        return record

    def _read_moves(self, record: Record, table: Notation[Any], line: list[str]) -> None:
        words = Words(line)
        seat, verb = self._read_subject(table, words, fold(line[1]) if len(line) > 1 else "")
        turn = table.rules.turn()
        if seat is not None and verb in table.PLAYER_VERBS and turn not in (seat, game.NOBODY):
            raise InputError(
                f"it is {table.names[turn]}'s turn, not {table.names[seat]}'s ({table.TURN_RULE})"
            )
        moves = [words.number("move", 0, 2**30 - 1)] if verb == RAW_VERB else table.read(seat, verb, words)
        for move in moves:
            refusal = table.rules.apply(move)
            if refusal:
                raise InputError(table.refusal(refusal))
            record.moves.append(move)
        words.finish()

    @staticmethod
    def _read_subject(table: Notation[Any], words: Words, second: str) -> tuple[int | None, str]:
        seat_verbs = (*table.PLAYER_VERBS, *table.ANY_SEAT_VERBS)
        table_verbs = (*table.TABLE_VERBS, RAW_VERB)
        folded_names = [fold(name) for name in table.names]
        first = words.peek()
        word = words.take("name")
        if first in folded_names and (second in seat_verbs or first not in table_verbs):
            return folded_names.index(first), seat_verbs[words.choice("action", seat_verbs)]
        if first in table_verbs:
            return None, first
        if first in header.KEYWORDS:
            raise InputError(f"the '{first}' line belongs in the header, before the first move")
        if first in seat_verbs:
            raise InputError(f"'{first}' needs the player's name before it")
        raise unknown("player or word", word, [*table.names, *table.TABLE_VERBS, *header.KEYWORDS[-3:]])
