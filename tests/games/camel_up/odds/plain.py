"""A plain enumeration of a leg, written from the rules alone: the solver's reference and its yardstick."""

from collections import Counter
from fractions import Fraction
from typing import NamedTuple

RACERS = "RGBYP"
WHOLE = 6 * 5 * 4 * 3 * 2 * 3**4 * 6  # the orders of five dice, times their faces


def read(position):
    stacks, tiles, dice = {}, {}, "RGBYPX"
    for word in position.split():
        if word.startswith("dice="):
            dice = word[5:]
            continue
        space, pieces = word.split(":")
        if pieces in "+-":
            tiles[int(space)] = 1 if pieces == "+" else -1
        else:
            stacks[int(space)] = list(pieces)
    return stacks, tiles, dice


def find(stacks, camel):
    for space, stack in stacks.items():
        if camel in stack:
            return space, stack.index(camel)


def crazy_mover(stacks, shown):
    riders = {}
    for camel in "KW":
        space, height = find(stacks, camel)
        riders[camel] = stacks[space][height + 1 :]
    carriers = [camel for camel in "KW" if any(rider in RACERS for rider in riders[camel])]
    if len(carriers) == 1:
        return carriers[0]
    if riders["K"][:1] == ["W"]:
        return "W"
    if riders["W"][:1] == ["K"]:
        return "K"
    return shown


def move(stacks, tiles, shown, steps):
    """The stacks after a roll, and whether it ended the race."""
    camel, way = (shown, 1) if shown in RACERS else (crazy_mover(stacks, shown), -1)
    stacks = {space: list(stack) for space, stack in stacks.items() if stack}
    space, height = find(stacks, camel)
    unit = stacks[space][height:]
    del stacks[space][height:]
    space += steps * way
    tile = tiles.get(space, 0)
    space += tile * way
    there = stacks.get(space, [])
    stacks[space] = unit + there if tile < 0 else there + unit
    return stacks, not 1 <= space <= 16


def leg_odds(position):
    """In the form of `pyramid odds --json`."""
    stacks, tiles, dice = read(position)
    tally = Counter()

    def visit(stacks, dice, chance, over):
        if over or len(dice) == 1:
            ranking = [camel for space in sorted(stacks) for camel in stacks[space] if camel in RACERS]
            tally["first", ranking[-1]] += chance
            tally["second", ranking[-2]] += chance
            tally["last", ranking[0]] += chance
            tally["race_ends"] += chance * over
            return
        for die in dice:
            faces = [(shown, steps) for shown in ("KW" if die == "X" else die) for steps in (1, 2, 3)]
            for shown, steps in faces:
                after, ended = move(stacks, tiles, shown, steps)
                visit(after, dice.replace(die, ""), chance // len(dice) // len(faces), ended)

    visit(stacks, dice, WHOLE, False)
    odds = {
        place: {racer: str(Fraction(tally[place, racer], WHOLE)) for racer in RACERS}
        for place in ("first", "second", "last")
    }
    return odds | {"race_ends": str(Fraction(tally["race_ends"], WHOLE))}


class Holding(NamedTuple):
    tickets: list  # each a racer's letter and a value
    rolls: int
    tile: int  # its space, or 0
    partner: int | None


def leg_pounds(position, holdings):
    """What each seat makes on average if the leg is rolled out, with no floor at 0."""
    stacks, tiles, dice = read(position)
    totals = [0] * len(holdings)

    def pay(ranking, chance):
        payouts = [
            [
                value if racer == ranking[-1] else 1 if racer == ranking[-2] else -1
                for racer, value in seat.tickets
            ]
            + [1] * seat.rolls
            for seat in holdings
        ]
        for at, seat in enumerate(holdings):
            copied = 0 if seat.partner is None else max([0, *payouts[seat.partner]])
            totals[at] += chance * (sum(payouts[at]) + copied)

    def visit(stacks, dice, chance, over):
        if over or len(dice) == 1:
            return pay(
                [camel for space in sorted(stacks) for camel in stacks[space] if camel in RACERS], chance
            )
        for die in dice:
            faces = [(shown, steps) for shown in ("KW" if die == "X" else die) for steps in (1, 2, 3)]
            share = chance // len(dice) // len(faces)
            for shown, steps in faces:
                camel, way = (shown, 1) if shown in RACERS else (crazy_mover(stacks, shown), -1)
                landing = find(stacks, camel)[0] + steps * way
                for at, seat in enumerate(holdings):
                    totals[at] += share * (landing in tiles and seat.tile == landing)
                after, ended = move(stacks, tiles, shown, steps)
                visit(after, dice.replace(die, ""), share, ended)

    visit(stacks, dice, WHOLE, False)
    return [Fraction(total, WHOLE) for total in totals]
