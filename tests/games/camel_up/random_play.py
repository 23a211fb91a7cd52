"""Whole games of the `random` bot on the bare core."""

from pyramid_host._games.camel_up.random_bot import random_move
from pyramid_rules.camel_up.rules import REFEREE, ROLL


def random_game(rules, seats, dice, rng):
    """Play one from its start, through `apply` and its checks, and return its moves."""
    rules.start(REFEREE, seats, 0)
    moves = [rules.roll(dice)]
    rules.apply(moves[0])
    fraction = rng.random
    while (seat := rules.turn()) >= 0:
        move = random_move(rules, seat, fraction)
        if move == ROLL:
            move = rules.roll(dice)
        if rules.apply(move):
            raise AssertionError(f"move {move} was offered and then refused")
        moves.append(move)
    return moves
