"""Runs on MicroPython: the board's strong bot against three simpler ones, moving on a seat each game."""

from pyramid_rules.camel_up.bets import FACE_DOWN
from pyramid_rules.camel_up.bot import Bot, ticket_worth
from pyramid_rules.camel_up.odds import Solver
from pyramid_rules.camel_up.rules import CARD, REFEREE, ROLL, TICKET, Rules, move_of, move_who
from pyramid_rules.catalog import EASY_BOTS
from pyramid_rules.dice import Dice
from pyramid_rules.game import KIND_MASK

SEATS = 4
rules = Rules()
solver = Solver()
legal = [0] * rules.MOST_LEGAL
EVERY_SEAT = 15
strong_bot = Bot(rules, solver, EVERY_SEAT)
easy_bot = Bot(rules, solver, EVERY_SEAT | EASY_BOTS)


def at_random(dice):
    """A kind of action, then one of that kind."""
    kinds = {}
    for move in legal[: rules.legal(legal)]:
        if move & KIND_MASK != CARD or move_who(move) != FACE_DOWN:
            kinds.setdefault(move & KIND_MASK, []).append(move)
    kind = sorted(kinds)[dice.below(len(kinds))]
    return ROLL if kind == ROLL else kinds[kind][dice.below(len(kinds[kind]))]


def ticket_or_roll(dice):
    """The best ticket by the exact odds, if it is worth more than the pound that a roll pays."""
    solver.follow(rules)
    while not solver.solve():
        pass
    offers = [(1000, ROLL)]
    for racer in range(5):
        if rules.ticket(racer):
            offers.append((ticket_worth(solver, racer, rules.ticket(racer)), move_of(TICKET, racer, 0)))
    return max(offers)[1]


def easy(dice):
    return decided(easy_bot)


def decided(bot):
    while not bot.think():
        pass
    return bot.decide()


def wins(rival, games, seed):
    """A shared win counts in part."""
    won = 0
    for game in range(games):
        dice = Dice(f"{seed}/{game}".encode())
        rules.start(REFEREE, SEATS, 0)
        rules.apply(rules.roll(dice))
        while not rules.over():
            move = decided(strong_bot) if rules.turn() == game % SEATS else rival(dice)
            assert not rules.apply(rules.roll(dice) if move == ROLL else move)
        won += rules.won(game % SEATS) / sum(rules.won(seat) for seat in range(SEATS))
    return won
