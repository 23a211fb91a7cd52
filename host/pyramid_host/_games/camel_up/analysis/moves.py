"""A Camel Up record's moves, with the colours that its finish cards turned out to have."""

from collections.abc import Iterator
from typing import NamedTuple, Protocol

from pyramid_rules.camel_up import rules as core
from pyramid_rules.camel_up.bets import FACE_DOWN, LOSER, WINNER, card_colour
from pyramid_rules.camel_up.rules import Rules, move_number, move_of, move_who
from pyramid_rules.game import KIND_MASK

from ...notation import Notation
from .prospects import after


class Played(Protocol):
    """What the analysis needs of a record."""

    seats: int
    names: list[str]
    moves: list[int]

    def begin(self) -> Notation[Rules]: ...


class Step(NamedTuple):
    move: int
    before: Rules
    after: Rules


def is_roll(move: int) -> bool:
    """Whether a die moved a camel. One from the box's own pyramid is chance too."""
    return move & KIND_MASK in (core.ROLL, core.REAL_ROLL)


def is_action(move: int) -> bool:
    return is_roll(move) or move & KIND_MASK in (core.TICKET, core.TILE, core.CARD, core.PARTNER)


def is_card(move: int) -> bool:
    return move & KIND_MASK == core.CARD


def steps_of(record: Played) -> Iterator[Step]:
    rules = record.begin().rules
    for move in record.moves:
        before, rules = rules, after(rules, move)
        yield Step(move, before, rules)


def as_laid(record: Played) -> list[int]:
    """The moves, with each '?' that was turned up later given its colour, which its owner knew."""
    rules = _last_rules(record)
    moves = list(record.moves)
    for at, pile, index in _cards(record):
        moves[at] = move_of(core.CARD, card_colour(rules.card(pile, index)), pile)
    return moves


def without_secrets(record: Played) -> list[int]:
    """The moves, with a '?' for each card that still lies face down at the end."""
    rules = _last_rules(record)
    moves = list(record.moves)
    for at, pile, index in _cards(record):
        if index + (rules.pile_size(WINNER) if pile == LOSER else 0) >= rules.turned():
            moves[at] = move_of(core.CARD, FACE_DOWN, pile)
    return moves


def is_unknown_card(move: int) -> bool:
    return is_card(move) and move_who(move) == FACE_DOWN


def _cards(record: Played) -> Iterator[tuple[int, int, int]]:
    """For each finish card: its move's index, its pile and its place in that."""
    for at, (move, before, _) in enumerate(steps_of(record)):
        if is_card(move):
            yield at, move_number(move), before.pile_size(move_number(move))


def _last_rules(record: Played) -> Rules:
    rules = record.begin().rules
    for move in record.moves:
        rules.apply(move)
    return rules
