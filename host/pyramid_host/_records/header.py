"""A record's header lines, read and written."""

import re
from collections.abc import Collection, Iterator, Sequence
from datetime import date
from typing import Any

from pyramid_rules.game import OPTION_BITS, option

from .._games import GAMES, GameKind, level_word, takes_seats
from .._games.notation import MOST_TITLE_LETTERS, Notation
from .._system.errors import InputError
from .._text.dates import read_day
from .._text.namelist import read_names
from .._text.punctuation import without_stop
from .._text.words import Quoted, Words, fold, in_quotes, quote, tidy_text, unknown
from .record import Record

KEYWORDS = ("game", "id", "date", "synced", "level", "players", "bots", "rule")
LIST_KEYWORDS = ("players", "bots")

_MOST_NAMES = 100  # far above any game's seats, which `level_for` checks

# Released versions read and write this exact comment, so it cannot become a keyword.
_PUSHED_COMMENT = "# moves that came from a pushed record:"
_PUSHED_LINE = re.compile(rf"^{_PUSHED_COMMENT} (\d{{1,9}})$", re.MULTILINE)
# Released versions refuse a late player on the `bots` line, so this is a comment too.
_LATE_BOTS_COMMENT = "# late seats that bots took:"
_LATE_BOTS_LINE = re.compile(rf"^{_LATE_BOTS_COMMENT}((?: [1-9][0-9]?)+)$", re.MULTILINE)


def keywords(notation: type[Notation[Any]]) -> tuple[str, ...]:
    return (*KEYWORDS, "title") if notation.TITLED else KEYWORDS


def read_title(words: Words) -> str:
    return tidy_text(" ".join([words.take("title"), *words.rest()]), "title", MOST_TITLE_LETTERS)


def title_line(title: str) -> str:
    """Always in quotes, since a title may end in a stop or be spelt like a move."""
    return f"title {in_quotes(title)}"


def read_game(words: Words) -> GameKind:
    name = re.sub("[ _]", "-", fold(" ".join([words.take("game's name"), *words.rest()])))
    titles = {fold(kind.title).replace(" ", "-"): kind for kind in GAMES.values()}
    kind = GAMES.get(name) or titles.get(name)
    if kind is None:
        raise unknown("game", name, GAMES)
    return kind


def typed_names(words: Sequence[str]) -> list[str]:
    """The list on a `players` or `bots` line, from words that still have their commas."""
    names = read_names(words)
    # A last stop ends the sentence, unless it follows an initial or other names have stops too.
    if re.fullmatch(r"[^.]*\.", " ".join(names)) and not re.search(r"\b\w\.", names[-1]):
        names = read_names(without_stop(list(words)))
    return [name for name in names if name or isinstance(name, Quoted)]


def check_count(names: Sequence[str]) -> None:
    if len(names) > _MOST_NAMES:
        raise InputError(f"no game seats {len(names)} players")


def read_date(words: Words) -> date:
    return read_day(" ".join([words.take("date"), *words.rest()]), today=None)


def read_level(kind: GameKind, words: Words) -> int:
    level = words.choice("level", [level_word(level) for level in kind.levels])
    words.finish()
    return level


def fits(kind: GameKind, level: int, seats: int) -> bool:
    is_last = level == len(kind.levels) - 1
    return takes_seats(kind.levels[level], seats) or (is_last and seats in kind.notation.LOGGED_SEATS)


def level_for(kind: GameKind, named: int | None, seats: int, first_words: Collection[str]) -> int:
    """The level that the header names or implies, checked against the number of players."""
    candidates = range(len(kind.levels)) if named is None else [named]
    fitting = [index for index in candidates if fits(kind, index, seats)]
    if fitting:
        return kind.notation.implied_level(fitting, first_words)
    level = kind.levels[candidates[-1]]
    if not level.most_seats:
        raise InputError(f"the {level.label.decode()} level has no players")
    taken = kind.notation.LOGGED_SEATS or range(level.fewest_seats, level.most_seats + 1)
    allowed = f"{taken[0]} to {taken[-1]}"
    raise InputError(f"{kind.title} takes {allowed} players, not {seats} ({kind.notation.SEATS_RULE})")


def read_detail(record: Record, keyword: str, words: Words, ruled: set[int]) -> None:
    """Any header line but the three that `record` was made from. `ruled` gathers the house rules seen."""
    if keyword == "id":
        record.id = fold(words.take("id"))
    elif keyword == "date":
        record.played = read_date(words)
    elif keyword == "synced":
        record.synced = read_date(words)
    elif keyword == "title":
        record.title = read_title(words)
    elif keyword == "rule":
        _read_rule(record, words, ruled)
    elif keyword == "bots":
        while words:
            record.bots |= 1 << words.name("player", record.names)
    else:
        return
    words.finish()


def _read_rule(record: Record, words: Words, ruled: set[int]) -> None:
    rules = record.first_level.house_rules
    if not rules:
        raise InputError("this game has no house rules at this level")
    words = Words(re.sub("[:=]", " ", " ".join(words.rest())).split())
    index = words.choice("house rule", [rule.word for rule in rules])
    rule = rules[index]
    if index in ruled:
        raise InputError(f"there is already a 'rule {rule.word}' line")
    ruled.add(index)
    if rule.values:
        value = words.choice(f"value for {rule.word}", [label.decode() for label in rule.values])
    else:
        value = words.number(rule.word, 0, rule.highest)
    words.finish()
    record.options += value - option(record.options, index) << index * OPTION_BITS


def read_pushed_moves(text: str) -> int | None:
    line = _PUSHED_LINE.search(text)
    return int(line[1]) if line else None


def read_late_bots(text: str, seats: int) -> int:
    """A bit for each bot beyond the `seats` that began the game."""
    line = _LATE_BOTS_LINE.search(text)
    return sum(1 << seat - 1 for seat in set(map(int, line[1].split())) if seat > seats) if line else 0


def header_lines(record: Record) -> Iterator[str]:
    level = record.first_level
    yield f"game {record.game}"
    for keyword, value in (("id", record.id), ("date", record.played), ("synced", record.synced)):
        if value is not None:
            yield f"{keyword} {quote(str(value))}"
    if record.title:
        yield title_line(record.title)
    yield f"level {level_word(level)}"
    names = [quote(name) for name in record.names[: record.seats]]
    bots = [name for seat, name in enumerate(names) if record.bots >> seat & 1]
    seating = [
        " ".join([keyword, *seated]) for keyword, seated in (("players", names), ("bots", bots)) if seated
    ]
    # Below the players, this line could be taken for a move by one who is named Bots.
    yield from reversed(seating) if "bots" in map(fold, names) else seating
    yield from (f"rule {rule}" for rule in chosen_rules(record))
    if late := [seat for seat in range(record.seats, record.bots.bit_length()) if record.bots >> seat & 1]:
        yield " ".join([_LATE_BOTS_COMMENT, *(str(seat + 1) for seat in late)])
    if record.pushed_moves is not None:
        yield f"{_PUSHED_COMMENT} {record.pushed_moves}"


def chosen_rules(record: Record) -> Iterator[str]:
    """Each house rule that is not at its default, with its value."""
    for index, rule in enumerate(record.first_level.house_rules):
        chosen = option(record.options, index)
        if chosen != rule.default:
            yield f"{rule.word} {rule.values[chosen].decode() if rule.values else chosen}"
