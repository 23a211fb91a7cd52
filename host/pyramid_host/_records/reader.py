"""Reads a record, checking each line against the rules as it goes."""

from collections import defaultdict
from pathlib import Path
from typing import Any

from pyramid_rules import game

from .._games import GameKind
from .._games.notation import RAW_VERB, Notation
from .._system.errors import InputError, LineError
from .._text.punctuation import is_fence, without_colon, without_marker, without_stop
from .._text.textfile import read_text
from .._text.words import Words, add_name, fold, shown, split, tokens, unknown
from . import header
from .record import Record
from .sheet import read_sheet
from .tidy import Tidier

_Line = tuple[int, list[str]]

# A library repeats a few hundred actions, so each is read once: by game, the words after the name.
_KNOWN_ACTIONS: defaultdict[str, dict[tuple[str, ...], int]] = defaultdict(dict)
_MOST_KNOWN = 2000


def read_record(path: Path) -> tuple[Record, Notation[Any]]:
    return _read_file(path, _Reader())


def read_with_lines(path: Path) -> tuple[Record, list[int]]:
    """The record, and the line of the file that each move came from."""
    reader = _Reader()
    return _read_file(path, reader)[0], reader.move_lines


def parse_record(text: str) -> tuple[Record, Notation[Any]]:
    """The record, and the table as it stands at its end."""
    return _parse(text, _Reader())


def _read_file(path: Path, reader: "_Reader") -> tuple[Record, Notation[Any]]:
    text = read_text(path)
    try:
        return _parse(text, reader)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def _parse(text: str, reader: "_Reader") -> tuple[Record, Notation[Any]]:
    try:
        return reader.read(text)
    except InputError as error:
        record = read_sheet(text)
        if record is None:
            raise LineError(reader.line, str(error)) from None
    table = record.begin()
    for move in record.moves:
        table.rules.apply(move)
    reader.move_lines = [1] * len(record.moves)
    return record, table


class _Reader:
    def __init__(self) -> None:
        self.line = 1  # the number of the line being read, for errors
        self.move_lines: list[int] = []
        self._head: list[_Line] = []
        self._body: list[_Line] = []
        self._kind: GameKind | None = None
        self._names: list[str] = []
        self._lists: dict[str, list[str]] = {}  # by keyword, a line of names as a person would mean it
        self._listed_plainly = False  # whether `players` is as the program would write it, below `level`
        self._as_written = False  # whether its names count exactly as they stand
        self._tidier = Tidier([], (), header.KEYWORDS)

    def read(self, text: str) -> tuple[Record, Notation[Any]]:
        unsplit = None
        for self.line, line in enumerate(text.split("\n"), 1):
            try:
                words = split(line)
            except InputError as error:
                if not self._body:
                    raise
                unsplit = self.line, error  # an earlier line may be wrong too, and is reported first
                break
            if not words or is_fence(words):
                continue
            if not self._body and self._is_header(tidied := self._tidier.beginning(words)):
                self._take_header(tidied, line)
            else:
                self._body.append((self.line, words))
        record = self._read_header()
        record.pushed_moves = header.read_pushed_moves(text)
        record.bots |= header.read_late_bots(text, record.seats)
        table = record.begin()
        self._read_body(record, table)
        if unsplit:
            self.line, failure = unsplit
            raise failure
        record.names = list(table.names)
        return record, table

    def _is_header(self, words: list[str]) -> bool:
        """A player may be named like a keyword, so it is the second word that tells a move."""
        first = fold(words[0])
        if first not in header.keywords(self._kind.notation if self._kind else Notation):
            return False
        if self._kind is None or len(words) < 2 or first not in self._tidier.folded_names:
            return True
        return fold(words[1]) not in self._kind.notation.seat_verbs()

    def _take_header(self, words: list[str], line: str) -> None:
        keyword = fold(words[0])
        if keyword != "rule" and self._find(keyword):
            raise InputError(f"there is already a '{keyword}' line")
        if keyword in header.LIST_KEYWORDS:
            header.check_count(words[1:])
            listed = without_colon(without_marker(tokens(line)))[1:]
            self._lists[keyword] = header.typed_names(listed)
            header.check_count(self._lists[keyword])
        elif keyword != "id":
            words = without_stop(words)
        self._head.append((self.line, words))
        if keyword == "game":
            self._kind = header.read_game(Words(words[1:]))
        elif keyword == "players":
            self._names = words[1:]
            self._listed_plainly = bool(self._find("level")) and tokens(line) == words
        if keyword in ("game", "players"):
            self._know_names([*dict.fromkeys([*self._names, *self._lists.get("players", ())])])

    def _know_names(self, names: list[str]) -> None:
        notation = self._kind.notation if self._kind else Notation
        other_verbs = (*header.keywords(notation), *notation.TABLE_VERBS, RAW_VERB)
        self._tidier = Tidier(names, notation.seat_verbs(), other_verbs)

    def _choose_names(self, kind: GameKind) -> None:
        """`Ana and Cho` are two people to a typist, but three to the program, which writes any name bare.

        Each word is a name if the program could have written the header, or if the moves show it.
        """
        plain, typed = self._names, self._lists.get("players", [])
        seated = any(header.fits(kind, level, len(plain)) for level in range(len(kind.levels)))
        self._as_written = self._listed_plainly and seated
        doubtful = set() if self._as_written else set(map(fold, plain)) - set(map(fold, typed))
        if doubtful:
            verbs = kind.notation.seat_verbs()
            doubtful -= {fold(words[0]) for _, words in self._body if Words(words[1:2]).peek() in verbs}
        self.line = (self._find("players") or self._head[0])[0]
        self._names = []
        for name in typed if doubtful else plain:
            add_name(self._names, name)
        self._know_names(self._names)

    def _find(self, keyword: str) -> _Line | None:
        return next((line for line in self._head if fold(line[1][0]) == keyword), None)

    def _read_header(self) -> Record:
        kind = self._kind
        if kind is None:
            self.line, words = (self._body or self._head or [(1, [""])])[0]
            typed = f", not '{shown(words[0])}'" if words[0] else ""
            raise InputError(f"a record begins with the game's name, as in 'game camel-up'{typed}")
        self._choose_names(kind)
        level = self._read_level(kind)
        options = kind.levels[level].default_options()
        record = Record(kind.slug, level, len(self._names), options, self._names)
        ruled: set[int] = set()
        for number, words in self._head:
            self.line = number
            keyword, rest = fold(words[0]), words[1:]
            if keyword == "bots" and not set(map(fold, rest)) <= set(self._tidier.folded_names):
                rest = self._lists[keyword]
            header.read_detail(record, keyword, Words(rest), ruled)
        self.line = (self._find("rule") or self._find("players") or self._head[0])[0]
        table = record.begin()
        if table.rules.start(level, record.seats, record.options):
            raise InputError(table.refusal(game.BAD_SETUP))
        return record

    def _read_level(self, kind: GameKind) -> int:
        level = None
        if named := self._find("level"):
            self.line = named[0]
            level = header.read_level(kind, Words(named[1][1:]))
        table_verbs = kind.notation.TABLE_VERBS
        unseated = [] if self._names else [self._tidier.beginning(words) for _, words in self._body]
        if unseated and fold((words := unseated[0])[0]) not in (*table_verbs, RAW_VERB):
            self.line = self._body[0][0]
            if len(words) > 1 and fold(words[1]) in kind.notation.seat_verbs():
                raise InputError(f"'{shown(words[0])}' moves, but no 'players' line has named anyone")
            raise unknown("word", words[0], [*header.KEYWORDS, *table_verbs])
        self.line = (self._find("players") or named or self._head[0])[0]
        return header.level_for(kind, level, len(self._names), {fold(words[0]) for words in unseated})

    def _read_body(self, record: Record, table: Notation[Any]) -> None:
        rules, names, known = table.rules, table.names, _KNOWN_ACTIONS[record.game]
        for number, words in self._body:
            move = known.get(tuple(words[1:]))
            seat = rules.turn()
            if move is not None and seat >= 0 and words[0] == names[seat] and not rules.apply(move):
                record.moves.append(move)
                self.move_lines.append(number)
            else:
                self.line = number
                self._read_line(record, table, words)
                self.move_lines += [number] * (len(record.moves) - len(self.move_lines))

    def _read_line(self, record: Record, table: Notation[Any], line: list[str]) -> None:
        if len(self._tidier.names) != len(table.names):
            self._know_names(table.names)
        line = self._tidier.beginning(line)
        if not (self._as_written and line[0] in table.NAMING_VERBS):
            line = self._tidier.ending(line)
        first, folded_names = fold(line[0]), self._tidier.folded_names
        is_verb = first in table.TABLE_VERBS or first == RAW_VERB
        if first not in folded_names:
            if not is_verb:
                raise _not_a_subject(table, line[0])
            _play(record, table, None, first, Words(line[1:]))
            return
        played = len(record.moves)
        words = Words(line[1:])
        seat_verbs = table.seat_verbs()
        named_action = words.peek() in seat_verbs
        try:
            if not named_action:
                self._check_for_a_slip(table, line)
            verb = seat_verbs[words.choice("action", seat_verbs)]
            _play(record, table, folded_names.index(first), verb, words)
            if verb in table.PLAIN_VERBS and len(_KNOWN_ACTIONS[record.game]) < _MOST_KNOWN:
                _KNOWN_ACTIONS[record.game][tuple(line[1:])] = record.moves[-1]
        except InputError as error:
            if not is_verb or len(record.moves) > played:
                raise
            try:  # the player is named like a verb, and this line is not theirs
                _play(record, table, None, first, Words(line[1:]))
            except InputError as second_error:
                raise error if named_action else second_error from None

    def _check_for_a_slip(self, table: Notation[Any], line: list[str]) -> None:
        """A name is followed by no action. These causes are better named than guessed at by spelling."""
        second = Words(line[1:]).peek()
        if second in self._tidier.folded_names:
            both = shown(" ".join(line[:2]))
            raise InputError(f"a name with spaces goes in double quotes, also in 'players': \"{both}\"")
        if second in table.TABLE_VERBS:
            raise InputError(f"'{second}' takes no player's name before it")


def _play(record: Record, table: Notation[Any], seat: int | None, verb: str, words: Words) -> None:
    turn = table.rules.turn()
    if seat is not None and verb in table.PLAYER_VERBS and turn not in (seat, game.NOBODY):
        raise InputError(f"it is {table.names[turn]}'s turn, not {table.names[seat]}'s ({table.TURN_RULE})")
    moves = [words.number("move", 0, 2**30 - 1)] if verb == RAW_VERB else table.read(seat, verb, words)
    for move in moves:
        refusal = table.rules.apply(move)
        if refusal:
            raise InputError(table.refusal(refusal))
        record.moves.append(move)
    if verb == RAW_VERB:
        table.name_late_players()
    words.finish()


def _not_a_subject(table: Notation[Any], word: str) -> InputError:
    first = fold(word)
    if first in header.keywords(type(table)):
        return InputError(f"the '{first}' line belongs in the header, before the first move")
    if first in table.seat_verbs():
        return InputError(f"'{first}' needs the player's name before it")
    what = "player or word" if table.names else "word"
    return unknown(what, word, [*table.names, *table.TABLE_VERBS], also=header.KEYWORDS)
