"""Positions for the odds tests: the cases, and random ones crowded enough for every rule to act."""

import json

from pyramid_host._games.camel_up.position import Position, parse_position
from pyramid_rules.camel_up import rules as core
from pyramid_rules.camel_up.rules import move_of
from tests.support import CASES_FOLDER

CASES = {
    case.pop("position"): case
    for case in map(json.loads, (CASES_FOLDER / "camel-odds.jsonl").read_text().splitlines())
}
CASE = CASES_FOLDER / "hints" / "tile-saves-the-tickets.txt"
NAMES = tuple("ABCDEFGH")
START = "1:RG 2:B 3:YP 15:K 16:W"
CROWDED = ("5:BRWYKPG 6:-", "6:YRBWPKG")


def rules_at(text):
    return parse_position(text).rules()


def random_position(rng, dice):
    width = rng.choice((1, 2, 3, 4, 6, 9, 16))
    low = rng.choice((1, 17 - width, rng.randint(1, 17 - width)))
    position = Position(dice=sum(1 << die for die in rng.sample(range(6), dice)))
    for camel in rng.sample(range(7), 7):
        position.stacks.setdefault(low + rng.randrange(width), []).append(camel)
    for _ in range(rng.randrange(8)):
        space = rng.randint(max(low - 3, 2), min(low + width + 3, 16))
        if space not in position.stacks and all(abs(space - other) > 1 for other in position.tiles):
            position.tiles[space] = rng.choice((1, -1))
    return str(position)


def refereed(text, seats, options=0):
    """A refereed game in this position. The seats have made its rolls and laid its tiles in turn."""
    position = parse_position(text)
    rules = core.Rules()
    rules.start(core.REFEREE, seats, options)
    moves = [move_of(core.PLACE, camel, 1 if camel < 5 else 16) for camel in range(7)]
    moves += [move_of(core.ROLL, die, 1) for die in range(6) if not position.dice >> die & 1]
    for space, stack in position.stacks.items():
        moves += [move_of(core.PLACE, camel, space) for camel in stack]
    moves += [move_of(core.TILE, sign > 0, space) for space, sign in position.tiles.items()]
    assert not any(map(rules.apply, moves))
    return rules


def busy_table(rng, dice, seats=None):
    """A refereed leg in a random position, with tickets, rolls, tiles and partners, but no finish card."""
    rules = refereed(random_position(rng, dice), seats or rng.choice((3, 6, 6, 8)), rng.randrange(2))
    for _ in range(rng.randrange(16)):  # some are refused, which changes nothing
        rules.apply(move_of(rng.choice((core.TICKET,) * 5 + (core.PARTNER,)), rng.randrange(5), 0))
    return rules
