"""The `random` bot picks a kind of action first, or the many tile moves would crowd out the rest."""

from collections.abc import Callable
from functools import cache

from pyramid_rules.camel_up.rules import CARD, PARTNER, ROLL, TICKET, TILE, Rules, move_of


def _bits(mask: int) -> list[int]:
    return [bit for bit in range(mask.bit_length()) if mask >> bit & 1]


@cache
def _tickets(racers: int) -> list[int]:
    return [move_of(TICKET, racer, 0) for racer in _bits(racers)]


@cache
def _tiles(spaces: int) -> list[int]:
    return [move_of(TILE, cheers, space) for space in _bits(spaces) for cheers in (0, 1)]


@cache
def _cards(hand: int) -> list[int]:
    return [move_of(CARD, colour, pile) for colour in _bits(hand) for pile in (0, 1)]


@cache
def _partners(seats: int) -> list[int]:
    return [move_of(PARTNER, seat, 0) for seat in _bits(seats)]


def random_move(rules: Rules, seat: int, fraction: Callable[[], float]) -> int:
    """A bare ROLL stands for any roll. A kind with no move open is drawn again."""
    while True:
        kind = fraction() * 5
        if kind < 1:
            return ROLL
        if kind < 2:
            options = _tickets(rules.open_tickets())
        elif kind < 3:
            options = _tiles(rules.open_spaces())
        elif kind < 4:
            options = _cards(rules.hand(seat))
        else:
            options = _partners(rules.open_partners(seat))
        if options:
            return options[int(fraction() * len(options))]
