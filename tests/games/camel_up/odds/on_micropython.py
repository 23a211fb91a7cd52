"""Runs on any of the three runtimes: solves and samples states.json, with the heap locked if it can be."""

import json

from pyramid_rules.camel_up.odds import Solver
from pyramid_rules.camel_up.rules import Rules

try:
    from micropython import heap_lock, heap_unlock
except ImportError:
    heap_lock = heap_unlock = int


def work_out(rules, solver, answer):
    solver.follow(rules)
    while not solver.solve():
        pass
    solver.sample_races(10)
    for place in range(3):
        for racer in range(5):
            answer[place * 5 + racer] = solver.exact(place, racer)
            answer[16 + place * 5 + racer] = solver.race_chance(place, racer)
    answer[15] = solver.race_ends()


def answers(states):
    rules = Rules()
    solver = Solver()
    for state in states:
        rules.state = state
        answer = [0] * 31
        heap_lock()
        try:
            work_out(rules, solver, answer)
        finally:
            heap_unlock()
        yield answer


if __name__ == "__main__":
    with open("states.json") as file:
        print(json.dumps(list(answers(json.load(file)))))
