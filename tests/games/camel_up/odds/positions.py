"""Positions for the odds tests: the cases, and random ones crowded enough for every rule to act."""

import json

from pyramid_host._games.camel_up.position import Position, parse_position
from tests.support import CASES_FOLDER

CASES = {
    case.pop("position"): case
    for case in map(json.loads, (CASES_FOLDER / "camel-odds.jsonl").read_text().splitlines())
}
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
