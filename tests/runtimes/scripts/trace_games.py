"""Plays the games of games.json, printing all that the rules say after each move. Runs on either Python.

On MicroPython the heap is locked for every call after the constructors, first calls included.
"""

import json
import sys

from pyramid_rules.dice import Dice

if sys.implementation.name == "micropython":
    from micropython import heap_lock, heap_unlock
else:
    heap_lock = heap_unlock = int

MOST_SEATS = 16


class Answers:
    """Room for every answer, made before the heap is locked."""

    def __init__(self, rules):
        self.moves = [0] * rules.MOST_LEGAL
        self.scores = [0] * MOST_SEATS
        self.won = [False] * MOST_SEATS
        self.count = self.refusal = self.turn = self.roll = 0
        self.over = self.at_rest = False

    def ask(self, rules, dice):
        self.count = rules.legal(self.moves)
        self.turn = rules.turn()
        self.over = rules.over()
        self.at_rest = rules.at_rest()
        for seat in range(rules.seats()):
            self.scores[seat] = rules.score(seat)
            self.won[seat] = rules.won(seat)
        for index in range(self.count):
            if rules.is_roll(self.moves[index]):
                self.roll = rules.roll(dice)
                break

    def show(self, rules, move):
        seats = rules.seats()
        print(move, self.refusal, self.turn, self.over, self.at_rest, self.roll, end=" ")
        print(self.scores[:seats], self.won[:seats], self.count, sum(self.moves[: self.count]), end=" ")
        print(list(rules.state))


def trace(module, games):
    rules = __import__(module, None, None, ["Rules"]).Rules()
    dice = Dice(b"trace")
    answers = Answers(rules)
    for level, seats, options, moves in games:
        for move in [None] + moves:
            heap_lock()
            try:
                if move is None:
                    answers.refusal = rules.start(level, seats, options)
                else:
                    dice.stir(move)
                    answers.refusal = rules.apply(move)
                answers.ask(rules, dice)
            finally:
                heap_unlock()
            answers.show(rules, move)


with open("games.json") as file:
    trace(*json.load(file))
