"""Whole games in which each turn picks a kind of action at random, and then one of that kind."""

from functools import cache

from pyramid_rules.camel_up import CARD, PARTNER, REFEREE, TICKET, TILE, make


def _bits(mask):
    return [bit for bit in range(mask.bit_length()) if mask >> bit & 1]


@cache
def _tickets(racers):
    return [make(TICKET, racer, 0) for racer in _bits(racers)]


@cache
def _tiles(spaces):
    return [make(TILE, cheers, space) for space in _bits(spaces) for cheers in (0, 1)]


@cache
def _cards(hand):
    return [make(CARD, colour, pile) for colour in _bits(hand) for pile in (0, 1)]


@cache
def _partners(seats):
    return [make(PARTNER, seat, 0) for seat in _bits(seats)]


def random_game(rules, seats, dice, rng):
    """Play one from its start, through `apply` and its checks, and return its moves."""
    rules.start(REFEREE, seats, 0)
    moves = [rules.roll(dice)]
    rules.apply(moves[0])
    kinds = 5 if seats >= 6 else 4
    fraction = rng.random
    while (seat := rules.turn()) >= 0:
        kind = fraction() * kinds
        if kind < 1:
            move = rules.roll(dice)
        else:
            if kind < 2:
                options = _tickets(rules.open_tickets())
            elif kind < 3:
                options = _tiles(rules.open_spaces())
            elif kind < 4:
                options = _cards(rules.hand(seat))
            else:
                options = _partners(rules.open_partners(seat))
            if not options:
                continue
            move = options[int(fraction() * len(options))]
        if rules.apply(move):
            raise AssertionError(f"move {move} was offered and then refused")
        moves.append(move)
    return moves
