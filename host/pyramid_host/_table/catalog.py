"""The games that can be begun, and the set-up that a message asks for."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

from pyramid_device.storage.journal import Header
from pyramid_rules.catalog import EASY_BOTS, HouseRule, Level

from .._games import GAMES, GameKind, level_word
from .._library.names import SEAT_NAMES, name_lines
from .._records.header import read_detail
from .._records.record import Record
from .._text.phrases import counted
from .._text.words import Words
from .messages import NONSENSE, Refused, State
from .names import name_key


class Seat(NamedTuple):
    name: str  # empty for a bot that needs one
    bot: bool = False


@cache
def catalog(people: int) -> list[State]:
    return [
        {
            "game": slug,
            "title": kind.title,
            "about": kind.actions.ABOUT["game"],
            "levels": [_level_state(kind, level, people) for level in kind.levels],
        }
        for slug, kind in GAMES.items()
    ]


def _level_state(kind: GameKind, level: Level, people: int) -> State:
    about = kind.actions.ABOUT
    bots = max(level.fewest_seats - people, 0) if level.has_bots else 0
    return {
        "level": level_word(level),
        "label": level.label.decode(),
        "about": about[level_word(level)],
        "fewest": level.fewest_seats,
        "most": level.most_seats,
        "rules": [_rule_state(rule, about[rule.word]) for rule in level.house_rules],
        "bots": about["bots"] if level.has_bots else None,
        "bots_needed": bots,
        "cannot": why_not(kind, level, people, bots),
    }


def _rule_state(rule: HouseRule, about: str) -> State:
    shown: State = {"rule": rule.word, "label": rule.label.decode(), "about": about}
    if values := [value.decode() for value in rule.values]:
        return shown | {"default": values[rule.default], "values": values}
    return shown | {"default": rule.default, "highest": rule.highest}


def why_not(kind: GameKind, level: Level, people: int, bots: int) -> str:
    if bots and not level.has_bots:
        return f"{kind.title} has no bots at the {level.label.decode()} level."
    if not level.most_seats:
        return ""
    if not people:
        return "Nobody has joined yet."
    count = f"{people} and {counted(bots, 'bot')}" if bots else people
    if people + bots > level.most_seats:
        return f"Too many players: {kind.title} seats at most {level.most_seats}, not {count}."
    if people + bots < level.fewest_seats:
        advice = " Add a bot." * level.has_bots
        return f"Too few players: {kind.title} needs at least {level.fewest_seats}, not {count}.{advice}"
    return ""


def options_of(kind: GameKind, level: int, rules: Mapping[str, object]) -> int:
    """Raises InputError or Refused."""
    record = Record(kind.slug, level, 0, kind.levels[level].default_options(), [])
    ruled: set[int] = set()
    for word, value in rules.items():
        if type(value) not in (str, int) or not f"{word}{value}".isprintable():
            raise Refused(NONSENSE)
        read_detail(record, "rule", Words([word, str(value)]), ruled)
    return record.options


def header_of(kind: GameKind, level: int, options: int, seats: Sequence[Seat], easy: bool) -> Header:
    """Raises Refused if the game cannot start so."""
    bot_count = sum(seat.bot for seat in seats)
    if reason := why_not(kind, kind.levels[level], len(seats) - bot_count, bot_count):
        raise Refused(reason)
    if refusal := kind.actions(kind.new_rules(), []).start_refusal(level, len(seats), options):
        raise Refused(refusal)
    names = [seat.name for seat in seats] + [""] * (len(SEAT_NAMES) - len(seats))
    for at, name in enumerate(names):
        taken = set(map(name_key, names))
        spare = (each for each in SEAT_NAMES[at:] + SEAT_NAMES if name_key(each) not in taken)
        names[at] = name or next(spare)
    bots = sum(seat.bot << at for at, seat in enumerate(seats))
    bots |= EASY_BOTS if bots and easy else 0
    return Header(kind.index, level, len(seats), options, bots, b"\n".join(name_lines(names)))
