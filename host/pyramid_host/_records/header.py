"""A record's header lines, read and written."""

from collections.abc import Collection, Iterator
from datetime import date

from pyramid_rules import catalog
from pyramid_rules.game import OPTION_BITS, option

from .._errors import InputError
from .._games import GAMES, GameKind
from .record import Record
from .words import Words, fold, quote

KEYWORDS = ("game", "id", "date", "synced", "level", "players", "bots", "rule")


def read_game(words: Words) -> GameKind:
    named = Words(["-".join(fold(word) for word in words.rest()).replace(" ", "-") or "?"])
    return list(GAMES.values())[named.choice("game", list(GAMES))]


def read_players(words: Words) -> list[str]:
    names: list[str] = []
    for name in words.rest():
        add_name(names, name)
    return names


def add_name(names: list[str], name: str) -> None:
    if not fold(name):
        raise InputError("a player's name cannot be empty")
    if fold(name) in map(fold, names):
        raise InputError(f"two players are named '{name}'")
    names.append(name)


def read_date(words: Words) -> date:
    word = words.take("date")
    try:
        return date.fromisoformat(fold(word))
    except ValueError:
        raise InputError(f"write the date as year-month-day, such as 2025-03-09, not '{word[:40]}'") from None


def read_level(kind: GameKind, words: Words) -> int:
    return words.choice("level", [level[0].decode().lower() for level in kind.levels])


def level_for(kind: GameKind, named: int | None, seats: int, first_words: Collection[str]) -> int:
    """The level that the header names or implies, checked against the number of players."""
    candidates = range(len(kind.levels)) if named is None else [named]
    fitting = [index for index in candidates if kind.levels[index][3] <= seats <= kind.levels[index][4]]
    if fitting:
        return kind.notation.implied_level(fitting, first_words)
    name, _, _, fewest, most, _ = kind.levels[candidates[-1]]
    if not most:
        raise InputError(f"the {name.decode()} level has no players")
    raise InputError(
        f"{kind.title} takes {fewest} to {most} players, not {seats} ({kind.notation.SEATS_RULE})"
    )


def read_rule(record: Record, words: Words) -> None:
    rules = record.kind.levels[record.level][5]
    if not rules:
        raise InputError("this game has no house rules at this level")
    index = words.choice("house rule", [rule[0] for rule in rules])
    word, _, _, values = rules[index]
    if isinstance(values, int):
        value = words.number(word, 0, values)
    else:
        value = words.choice(f"value for {word}", [label.decode() for label in values])
    record.options += value - option(record.options, index) << index * OPTION_BITS


def header_lines(record: Record) -> Iterator[str]:
    level = record.kind.levels[record.level]
    yield f"game {record.game}"
    for keyword, value in (("id", record.id), ("date", record.played), ("synced", record.synced)):
        if value is not None:
            yield f"{keyword} {value}"
    yield f"level {level[0].decode().lower()}"
    names = [quote(name) for name in record.names[: record.seats]]
    if names:
        yield " ".join(["players", *names])
    if record.bots:
        yield " ".join(["bots", *(name for seat, name in enumerate(names) if record.bots >> seat & 1)])
    defaults = catalog.default_options(level)
    for index, (word, _, _, values) in enumerate(level[5]):
        chosen = option(record.options, index)
        if chosen != option(defaults, index):
            yield f"rule {word} {chosen if isinstance(values, int) else values[chosen].decode()}"
